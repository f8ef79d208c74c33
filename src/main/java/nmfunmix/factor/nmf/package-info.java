/** Plain NMF by least squares, and the starts that other models borrow. */
@NullMarked
package nmfunmix.factor.nmf;

import org.jspecify.annotations.NullMarked;
