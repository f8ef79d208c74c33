/** Bare arrays: NumPy and MATLAB files, and ordinary pictures. */
@NullMarked
package nmfunmix.io.image.array;

import org.jspecify.annotations.NullMarked;
