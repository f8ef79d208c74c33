/** Solves every pixel for known spectra, and measures how well they fit. */
@NullMarked
package nmfunmix.unmix.abundance;

import org.jspecify.annotations.NullMarked;
