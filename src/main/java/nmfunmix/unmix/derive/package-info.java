/** Further images and totals, computed from a result as they are read. */
@NullMarked
package nmfunmix.unmix.derive;

import org.jspecify.annotations.NullMarked;
