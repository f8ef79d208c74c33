package nmfunmix.unmix;

import java.util.Arrays;
import java.util.List;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Model;
import nmfunmix.unmix.learn.Extras;
import nmfunmix.unmix.noise.NoiseModel;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to unmix any image from the same instrument.
 *
 * @param endmembers each sums to 1; the bands that were left out are marked bad
 * @param components in the endmembers' order
 * @param noise for every band
 * @param model the method that solves the abundances; null for the noise model's likelihood
 * @param explanation what was done and why, in plain words
 * @param extras in the endmembers' order
 */
public record Solution(
    Spectra endmembers,
    List<Component> components,
    NoiseModel noise,
    @Nullable Model model,
    String explanation,
    List<String> warnings,
    Extras extras) {
  public int rank() {
    return components.size();
  }

  /** The endmembers as a result states them: summing to 1, or in the image's units. */
  public Spectra endmembers(Mapping.Scale scale) {
    return new Spectra(endmembers.bands(), endmembers.names(), scaled(endmembers.values(), scale));
  }

  /** The half-widths of the endmembers' 90% intervals on that scale, as [component][band]. */
  public double[][] uncertainty(Mapping.Scale scale) {
    return scaled(components.stream().map(Component::uncertainty).toArray(double[][]::new), scale);
  }

  /** Per component, the intensity that an abundance of 1 stands for on that scale. */
  public double[] units(Mapping.Scale scale) {
    return components.stream()
        .mapToDouble(component -> scale == Mapping.Scale.INTENSITY ? 1 : component.brightness())
        .toArray();
  }

  /** Without what holds only for the image that it was learnt from. */
  Solution forOtherImages() {
    List<Component> placeless = components.stream().map(Component::withoutPurePixel).toList();
    return new Solution(endmembers, placeless, noise, model, explanation, warnings, Extras.NONE);
  }

  Solution withNoise(NoiseModel value) {
    return new Solution(endmembers, components, value, model, explanation, warnings, extras);
  }

  private double[][] scaled(double[][] rows, Mapping.Scale scale) {
    double[] units = units(scale);
    double[][] scaled = new double[rows.length][];
    Arrays.setAll(scaled, k -> Sums.times(rows[k], units[k]));
    return scaled;
  }
}
