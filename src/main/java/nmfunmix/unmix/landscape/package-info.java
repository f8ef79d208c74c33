/** The branch of auto for materials whose spectra vary, and the test that chooses it. */
@NullMarked
package nmfunmix.unmix.landscape;

import org.jspecify.annotations.NullMarked;
