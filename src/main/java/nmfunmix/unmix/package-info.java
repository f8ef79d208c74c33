/** The job on images, and the Java API: learn the endmembers, then apply them to every pixel. */
@NullMarked
package nmfunmix.unmix;

import org.jspecify.annotations.NullMarked;
