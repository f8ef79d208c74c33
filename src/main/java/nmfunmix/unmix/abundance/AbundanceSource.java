package nmfunmix.unmix.abundance;

/** Where a tile's abundances come from, if not from the step's own fit. One per thread. */
@FunctionalInterface
interface AbundanceSource {
  /** Fills the abundances of the pixels from {@code first} on, whose samples less offset are y. */
  void fill(long first, float[][] y, int count, float[][] abundances);
}
