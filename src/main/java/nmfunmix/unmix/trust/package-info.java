/** How far the data pin each spectrum down: uncertainty bands and verdicts. */
@NullMarked
package nmfunmix.unmix.trust;

import org.jspecify.annotations.NullMarked;
