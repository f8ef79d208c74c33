/** An image seen as bands × pixels: axes, band positions, regions and spectra. */
@NullMarked
package nmfunmix.cube;

import org.jspecify.annotations.NullMarked;
