package nmfunmix.unmix;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import nmfunmix.cube.Bands;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.prepare.PreparedImage;
import nmfunmix.unmix.sample.PixelSample;

/**
 * The patches that a {@link Mosaic} keeps of one image, and that image's own offset. Files of one
 * folder may differ in it, and mixing them as they are would bend every spectrum.
 *
 * @param patches [band][pixel] each; changed in place
 * @param offset for every band; all 0 if the image shows none, or is too small to show one
 * @param step the least difference in level that matters: half a photon, or half the read noise
 */
record ImagePatches(List<float[][]> patches, double[] offset, double step) {
  private static final int PIXELS_FOR_AN_OFFSET = 1024;

  /** A band that is dead in this image alone becomes missing, unless it may simply be unlit. */
  static ImagePatches of(List<float[][]> patches, PreparedImage image, PixelSample sample) {
    NoiseModel noise = image.detector(sample.noise());
    double read = Math.sqrt(Math.max(0, Arrays.stream(noise.readVariance()).average().orElse(0)));
    double step = Math.max(noise.gain(), read) / 2;
    Bands bands = image.whole().bands();
    for (int band : image.bands().bad()) {
      double reach = bands.bad().contains(band) ? -1 : step;
      patches.forEach(patch -> keepNear(noise.offset()[band], reach, patch[band]));
    }
    boolean told =
        image.options().background().isPresent()
            || image.masked().grid().pixels() >= PIXELS_FOR_AN_OFFSET;
    return new ImagePatches(patches, told ? noise.offset() : new double[bands.count()], step);
  }

  /** The image with the median offset, of those that show one. */
  static Optional<ImagePatches> typical(List<ImagePatches> all) {
    List<ImagePatches> shown =
        all.stream()
            .filter(image -> image.meanOffset() != 0)
            .sorted(Comparator.comparingDouble(ImagePatches::meanOffset))
            .toList();
    return shown.stream().skip(shown.size() / 2).findFirst();
  }

  /** Whether it shows an offset, and another than that image's. */
  boolean differsFrom(ImagePatches other) {
    return meanOffset() != 0 && Math.abs(meanOffset() - other.meanOffset()) > step;
  }

  /** Whether any band takes two values. An image in which none does was not really recorded. */
  boolean varies() {
    for (int band = 0; band < offset.length; band++) {
      float first = Float.NaN;
      for (float[][] patch : patches) {
        for (float value : patch[band]) {
          if (value < first || value > first) {
            return true;
          }
          first = Float.isNaN(first) ? value : first;
        }
      }
    }
    return false;
  }

  private static void keepNear(double level, double reach, float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = Math.abs(values[i] - level) <= reach ? values[i] : Float.NaN;
    }
  }

  private double meanOffset() {
    return Vectors.sum(offset) / offset.length;
  }

  /** Raises or lowers the patches, as if they had been recorded with this offset. */
  void moveTo(double[] level) {
    for (float[][] patch : patches) {
      for (int band = 0; band < patch.length; band++) {
        float shift = (float) (level[band] - offset[band]);
        for (int i = 0; i < patch[band].length; i++) {
          patch[band][i] += shift;
        }
      }
    }
  }
}
