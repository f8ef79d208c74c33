/** NMF in which each sample has its own weight, as where some are missing. */
@NullMarked
package nmfunmix.factor.weighted;

import org.jspecify.annotations.NullMarked;
