package nmfunmix.unmix.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.linalg.Vectors;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/**
 * Some bands of a field, on the pixels that have all of them. Groups keep the work linear in the
 * number of bands. They interleave, as the noise of adjacent bands is the most often correlated.
 *
 * @param centred the field's values less their means, as [band of the group][pixel]; NaN in a pixel
 *     with a spike
 * @param guide a reading that is independent of the values' noise, if the field has one
 * @param sparse whether many readings are exactly 0, so that a single photon looks like a spike
 */
record BandGroup(
    int[] bands,
    double[] mean,
    double[][] centred,
    DMatrixRMaj covariance,
    double[][] levels,
    double @Nullable [][] guide,
    boolean sparse) {
  private static final int PIXELS_PER_BAND = 3;

  /** Groups that cover the bands: the largest for which there are enough complete pixels. */
  static List<BandGroup> cover(NoiseField field, int[] pixels) {
    int bands = field.values().length;
    int size = bands <= NoiseSample.FEW_BANDS ? bands : 32;
    for (; size > 0; size = size * 3 / 4) {
      int count = (bands + size - 1) / size;
      List<BandGroup> groups = new ArrayList<>();
      for (int g = 0; g < count && groups.size() == g; g++) {
        int[] members = IntStream.iterate(g, b -> b < bands, b -> b + count).toArray();
        int[] complete = complete(field.values(), members, pixels);
        if (complete.length > PIXELS_PER_BAND * members.length) {
          groups.add(of(field, members, complete));
        }
      }
      if (groups.size() == count) {
        return groups;
      }
    }
    return List.of();
  }

  private static int[] complete(double[][] values, int[] bands, int[] pixels) {
    double[] sum = new double[values[0].length];
    for (int band : bands) {
      Rows.add(1, values[band], sum);
    }
    return Arrays.stream(pixels).filter(i -> !Double.isNaN(sum[i])).toArray();
  }

  private static BandGroup of(NoiseField field, int[] bands, int[] pixels) {
    double[][] centred = pick(field.values(), bands, pixels);
    NoiseField.Neighbours neighbours = field.neighbours();
    double[][] guide = neighbours == null ? null : pick(neighbours.mean(), bands, pixels);
    double[][] levels = pick(field.levels(), bands, pixels);
    boolean sparse =
        Arrays.stream(levels)
            .anyMatch(band -> 2 * Rows.count(band, value -> value == 0) > band.length);
    Moments moments = new Moments(centred, !sparse && neighbours == null);
    return new BandGroup(bands, moments.mean, centred, moments.covariance(), levels, guide, sparse);
  }

  private static double[][] pick(double[][] matrix, int[] bands, int[] pixels) {
    return Arrays.stream(bands)
        .mapToObj(b -> Vectors.pick(matrix[b], pixels))
        .toArray(double[][]::new);
  }

  int pixels() {
    return centred[0].length;
  }
}
