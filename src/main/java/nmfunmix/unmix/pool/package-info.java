/** A bounded sample of an image, pooled over neighbours and whitened by its noise. */
@NullMarked
package nmfunmix.unmix.pool;

import org.jspecify.annotations.NullMarked;
