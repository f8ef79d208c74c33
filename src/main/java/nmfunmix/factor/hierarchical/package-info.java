/** Clustering by repeated rank-two NMF, and the tree that it grows. */
@NullMarked
package nmfunmix.factor.hierarchical;

import org.jspecify.annotations.NullMarked;
