/** How many components an image holds. */
@NullMarked
package nmfunmix.unmix.rank;

import org.jspecify.annotations.NullMarked;
