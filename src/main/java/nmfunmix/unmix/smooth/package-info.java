/** Smooths abundance maps by total variation, with the spectra held fixed. */
@NullMarked
package nmfunmix.unmix.smooth;

import org.jspecify.annotations.NullMarked;
