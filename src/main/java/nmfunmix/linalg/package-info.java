/** Tile kernels, nonnegative least squares, projections and parallel reduction. */
@NullMarked
package nmfunmix.linalg;

import org.jspecify.annotations.NullMarked;
