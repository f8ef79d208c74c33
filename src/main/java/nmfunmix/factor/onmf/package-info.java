/** Orthogonal NMF: each pixel belongs to one component. */
@NullMarked
package nmfunmix.factor.onmf;

import org.jspecify.annotations.NullMarked;
