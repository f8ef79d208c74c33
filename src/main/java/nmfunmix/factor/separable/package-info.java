/** Separable NMF: the endmembers are columns of the data. */
@NullMarked
package nmfunmix.factor.separable;

import org.jspecify.annotations.NullMarked;
