/** NMF under a β-divergence, such as Kullback–Leibler or Itakura–Saito. */
@NullMarked
package nmfunmix.factor.divergence;

import org.jspecify.annotations.NullMarked;
