/** Known spectra: putting them on an image's bands, and matching them with found ones. */
@NullMarked
package nmfunmix.unmix.library;

import org.jspecify.annotations.NullMarked;
