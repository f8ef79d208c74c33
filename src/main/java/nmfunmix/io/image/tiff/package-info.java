/** TIFF files: their pages, and what ImageJ, OME, Zeiss and GDAL say that the pages are. */
@NullMarked
package nmfunmix.io.image.tiff;

import org.jspecify.annotations.NullMarked;
