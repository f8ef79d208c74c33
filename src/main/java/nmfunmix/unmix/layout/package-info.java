/** Other ways to see an image as a matrix. */
@NullMarked
package nmfunmix.unmix.layout;

import org.jspecify.annotations.NullMarked;
