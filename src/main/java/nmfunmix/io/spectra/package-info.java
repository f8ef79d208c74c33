/** Tables of spectra, as instruments and spreadsheets write them. */
@NullMarked
package nmfunmix.io.spectra;

import org.jspecify.annotations.NullMarked;
