/** Minimum volume as a likelihood, in which the noise takes the place of a penalty weight. */
@NullMarked
package nmfunmix.factor.likelihood;

import org.jspecify.annotations.NullMarked;
