/** Learning endmembers from a bounded summary of an image. */
@NullMarked
package nmfunmix.unmix.learn;

import org.jspecify.annotations.NullMarked;
