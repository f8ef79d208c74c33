/** The detector's noise, and its estimate from the image. */
@NullMarked
package nmfunmix.unmix.noise;

import org.jspecify.annotations.NullMarked;
