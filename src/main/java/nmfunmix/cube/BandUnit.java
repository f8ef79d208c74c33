package nmfunmix.cube;

/** What a band position measures. */
public enum BandUnit {
  /** Nothing is known: bands are numbered from 1. */
  BAND,
  NANOMETRE,
  MICROMETRE,
  WAVENUMBER,
  ELECTRONVOLT
}
