/** The sparse mixture model, in which a pixel holds a few of the endmembers and often one alone. */
@NullMarked
package nmfunmix.factor.mixture;

import org.jspecify.annotations.NullMarked;
