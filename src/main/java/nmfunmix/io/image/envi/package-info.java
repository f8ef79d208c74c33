/** ENVI images and spectral libraries: a text header beside raw samples. */
@NullMarked
package nmfunmix.io.image.envi;

import org.jspecify.annotations.NullMarked;
