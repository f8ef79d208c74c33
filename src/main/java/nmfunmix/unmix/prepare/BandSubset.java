package nmfunmix.unmix.prepare;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * The bands that take part in the fit, and the way to and from the full list of bands.
 *
 * @param used indices into the full list, ascending
 * @param total the length of the full list
 */
public record BandSubset(int[] used, int total) {
  /** The cube with the used bands alone. */
  public Cube of(Cube cube) {
    if (used.length == total) {
      return cube;
    }
    return new View(cube, Bands.of(pick(cube.bands().positions()), cube.bands().unit()), used);
  }

  /** The values of the used bands. */
  public double[] pick(double[] all) {
    return Vectors.pick(all, used);
  }

  public double[][] pick(double[][] spectra) {
    return Arrays.stream(spectra).map(this::pick).toArray(double[][]::new);
  }

  public NoiseModel pick(NoiseModel all) {
    return new NoiseModel(
        pick(all.offset()), all.gain(), pick(all.readVariance()), all.saturation());
  }

  /** The values at their places in the full list, and zero elsewhere. */
  public double[] spread(double[] values) {
    return spread(values, 0);
  }

  /** All the bands, with those that are not used marked as bad. */
  public Bands marked(Bands all) {
    Set<Integer> leftOut =
        IntStream.range(0, total)
            .filter(band -> Arrays.binarySearch(used, band) < 0)
            .boxed()
            .collect(Collectors.toUnmodifiableSet());
    return new Bands(all.positions(), all.unit(), leftOut);
  }

  /** The values at their places in the full list, and their mean elsewhere. */
  double[] spreadWithMean(double[] values) {
    double first = values[0];
    return spread(values, first + Arrays.stream(values).map(v -> v - first).sum() / values.length);
  }

  private double[] spread(double[] values, double elsewhere) {
    double[] all = new double[total];
    Arrays.fill(all, elsewhere);
    for (int i = 0; i < values.length; i++) {
      all[used[i]] = values[i];
    }
    return all;
  }

  private record View(Cube source, Bands bands, int[] used) implements CubeView {
    @Override
    public void read(long first, int count, float[][] into) {
      float[][] all = new float[source.bands().count()][];
      Arrays.fill(all, new float[count]);
      for (int i = 0; i < used.length; i++) {
        all[used[i]] = into[i];
      }
      source.read(first, count, all);
    }
  }
}
