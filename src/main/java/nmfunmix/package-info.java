/** What every layer shares: progress, the one kind of error shown to users, and the limits. */
@NullMarked
package nmfunmix;

import org.jspecify.annotations.NullMarked;
