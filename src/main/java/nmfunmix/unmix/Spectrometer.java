package nmfunmix.unmix;

import java.util.Arrays;
import java.util.List;
import nmfunmix.UnmixException;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Region;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.learn.Sample;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.prepare.Prepared;
import nmfunmix.unmix.prepare.RegionCrop;

/** Measures mean spectra, without the background and without pixels that are clipped or missing. */
public final class Spectrometer {
  private static final int PIXELS = 50_000;

  /** A control's stain is taken from this share of its pixels, the brightest. */
  private static final double BRIGHTEST = 0.1;

  /** A sparse stain fills less than that, so pixels must also reach this share of its peak. */
  private static final double OF_PEAK = 0.15;

  private final Prepared image;
  private final double[] offset;
  private final Workers workers;

  public Spectrometer(Cube cube, Preparation preparation, Workers workers) {
    this.workers = workers;
    image = Prepared.of(cube, preparation, workers);
    offset = image.noise(image.cube(), workers).offset();
  }

  /** The mean spectrum of a region, in the image's units; 0 in bands that are left out. */
  public double[] meanOf(Region region) {
    List<Sample.Pixel> pixels =
        Sample.of(RegionCrop.of(image.cube(), region), offset, PIXELS, workers).pixels();
    return mean(pixels, "The ROI '" + region.name() + "'");
  }

  /** The spectrum of the one stain in the image: the mean of its bright pixels. */
  public double[] ofStain() {
    List<Sample.Pixel> pixels = Sample.of(image.masked(), offset, PIXELS, workers).pixels();
    double[] totals = pixels.stream().mapToDouble(Spectrometer::total).sorted().toArray();
    double least =
        totals.length == 0
            ? 0
            : Math.max(quantile(totals, 1 - BRIGHTEST), OF_PEAK * quantile(totals, 0.999));
    return mean(pixels.stream().filter(pixel -> total(pixel) >= least).toList(), "The control");
  }

  private double[] mean(List<Sample.Pixel> pixels, String what) {
    double[] mean = new double[offset.length];
    for (Sample.Pixel pixel : pixels) {
      for (int band = 0; band < mean.length; band++) {
        mean[band] += pixel.values()[band] / (double) pixels.size();
      }
    }
    if (Sums.of(mean) <= 0) {
      throw new UnmixException(
          what
              + " has no unsaturated pixel above the background: choose a stained place that is not overexposed.");
    }
    return image.subset().spread(Arrays.stream(mean).map(value -> Math.max(0, value)).toArray());
  }

  private static double total(Sample.Pixel pixel) {
    return Kernels.sum(pixel.values(), pixel.values().length);
  }

  private static double quantile(double[] sorted, double share) {
    return sorted[(int) (share * (sorted.length - 1))];
  }
}
