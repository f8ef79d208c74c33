/** Views that turn a raw image into the samples that may be fitted. None changes the image. */
@NullMarked
package nmfunmix.unmix.prepare;

import org.jspecify.annotations.NullMarked;
