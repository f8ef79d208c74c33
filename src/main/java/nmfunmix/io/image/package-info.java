/** Images in and out: files, ImageJ stacks and regions. */
@NullMarked
package nmfunmix.io.image;

import org.jspecify.annotations.NullMarked;
