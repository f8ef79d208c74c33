/** NMF with an offset that every pixel shares. */
@NullMarked
package nmfunmix.factor.affine;

import org.jspecify.annotations.NullMarked;
