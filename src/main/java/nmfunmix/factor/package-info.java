/** Models on matrices and tensors, and the driver that they share. Knows nothing of images. */
@NullMarked
package nmfunmix.factor;

import org.jspecify.annotations.NullMarked;
