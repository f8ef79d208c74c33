/**
 * The one sample of an image that rank, methods and diagnostics all read, with its whitening and
 * eigenspectrum.
 */
@NullMarked
package nmfunmix.unmix.sample;

import org.jspecify.annotations.NullMarked;
