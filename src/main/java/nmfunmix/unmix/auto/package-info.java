/** The default method, which chooses its model and its pooling from the image. */
@NullMarked
package nmfunmix.unmix.auto;

import org.jspecify.annotations.NullMarked;
