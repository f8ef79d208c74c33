/** Nonnegative CP decomposition of tensors of any order. */
@NullMarked
package nmfunmix.factor.tensor;

import org.jspecify.annotations.NullMarked;
