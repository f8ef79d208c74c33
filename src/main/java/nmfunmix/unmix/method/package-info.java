/** The methods that users choose among: each finds the endmembers and solves the abundances. */
@NullMarked
package nmfunmix.unmix.method;

import org.jspecify.annotations.NullMarked;
