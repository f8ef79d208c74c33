/** Nonnegative matrix underapproximation, one component at a time. */
@NullMarked
package nmfunmix.factor.nmu;

import org.jspecify.annotations.NullMarked;
