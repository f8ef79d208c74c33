/** Samples where they lie: in arrays, in a user's file or in a temporary one. */
@NullMarked
package nmfunmix.cube.store;

import org.jspecify.annotations.NullMarked;
