/** Minimum-volume NMF: the tightest spectra that still hold the data. */
@NullMarked
package nmfunmix.factor.minvol;

import org.jspecify.annotations.NullMarked;
