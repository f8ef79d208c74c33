/** Endmembers from a pixel sample, and what the sample says of how far to trust them. */
@NullMarked
package nmfunmix.unmix.endmember;

import org.jspecify.annotations.NullMarked;
