/** Models whose endmembers are averages of pixels. */
@NullMarked
package nmfunmix.factor.archetypal;

import org.jspecify.annotations.NullMarked;
