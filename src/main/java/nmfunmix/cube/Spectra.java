package nmfunmix.cube;

import java.util.List;

/**
 * Named spectra on one set of bands.
 *
 * @param values [spectrum][band]
 */
public record Spectra(Bands bands, List<String> names, double[][] values) {
  public int count() {
    return values.length;
  }
}
