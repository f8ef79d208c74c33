package nmfunmix.unmix.abundance;

/**
 * One pixel, solved. All is NaN if it has too few usable bands.
 *
 * @param fitted per band, offset + W h
 * @param misfit in units of the noise, about 1 for a good fit
 */
public record PixelFit(double[] abundances, double[] fitted, double misfit) {}
