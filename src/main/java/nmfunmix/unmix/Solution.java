package nmfunmix.unmix;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Spectra;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.endmember.Byproducts;
import nmfunmix.unmix.method.Method;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * All that is needed to unmix any image from the same instrument.
 *
 * @param bands those that were left out are marked bad
 * @param noise for every band
 * @param method solves the abundances
 * @param explanation what was done and why, in plain words
 */
public record Solution(
    Bands bands,
    List<Endmember> components,
    NoiseModel noise,
    Method method,
    String explanation,
    List<String> warnings,
    Byproducts byproducts) {
  public int rank() {
    return components.size();
  }

  /** The spectra, each summing to 1. */
  public Spectra endmembers() {
    return endmembers(Mapping.Scale.INTENSITY);
  }

  /** The spectra as a result states them: summing to 1, or in the image's units. */
  public Spectra endmembers(Mapping.Scale scale) {
    return new Spectra(
        bands,
        components.stream().map(Endmember::name).toList(),
        scaled(Endmember::spectrum, scale));
  }

  /** The half-widths of the endmembers' 90% intervals on that scale, as [component][band]. */
  public double[][] uncertainty(Mapping.Scale scale) {
    return scaled(Endmember::uncertainty, scale);
  }

  /** Per component, the intensity that an abundance of 1 stands for on that scale. */
  public double[] units(Mapping.Scale scale) {
    return components.stream()
        .mapToDouble(component -> scale == Mapping.Scale.INTENSITY ? 1 : component.brightness())
        .toArray();
  }

  /** Without what holds only for the image that it was learnt from. */
  Solution forOtherImages() {
    List<Endmember> placeless = components.stream().map(Endmember::withoutPurePixel).toList();
    return new Solution(bands, placeless, noise, method, explanation, warnings, Byproducts.NONE);
  }

  Solution withNoise(NoiseModel value) {
    return new Solution(bands, components, value, method, explanation, warnings, byproducts);
  }

  private double[][] scaled(Function<Endmember, double[]> curve, Mapping.Scale scale) {
    double[] units = units(scale);
    double[][] scaled = new double[rank()][];
    Arrays.setAll(scaled, k -> Vectors.scaled(curve.apply(components.get(k)), units[k]));
    return scaled;
  }
}
