/** Factorizes an image as a tensor: a profile along each axis, and maps. */
@NullMarked
package nmfunmix.unmix.tensor;

import org.jspecify.annotations.NullMarked;
