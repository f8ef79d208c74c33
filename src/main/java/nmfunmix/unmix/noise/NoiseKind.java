package nmfunmix.unmix.noise;

/** How the noise depends on the signal and on the band. */
public enum NoiseKind {
  /** Whichever of the others the image shows. */
  AUTO,
  /** The variance grows in proportion to the signal, on top of any read noise. */
  PHOTON,
  /** Gaussian, with one variance for all samples. */
  READ,
  /** Gaussian, with a variance for each band. */
  PER_BAND
}
