/** Least-squares NMF in which one factor has a shape: sparse, smooth or single-peaked. */
@NullMarked
package nmfunmix.factor.shaped;

import org.jspecify.annotations.NullMarked;
