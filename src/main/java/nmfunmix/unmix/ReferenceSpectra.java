package nmfunmix.unmix;

import nmfunmix.UnmixException;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pixels;
import nmfunmix.cube.Region;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.prepare.PreparedImage;
import nmfunmix.unmix.prepare.RegionCrop;
import nmfunmix.unmix.sample.PixelSample;
import nmfunmix.unmix.sample.SamplingPlan;

/** Measures mean spectra, without the background and without pixels that are clipped or missing. */
public final class ReferenceSpectra {
  private static final int PIXELS = 50_000;

  /** A control's stain is taken from this share of its pixels, the brightest. */
  private static final double BRIGHTEST = 0.1;

  /** A sparse stain fills less than that, so pixels must also reach this share of its peak. */
  private static final double OF_PEAK = 0.15;

  private final PreparedImage image;
  private final double[] offset;
  private final Workers workers;

  public ReferenceSpectra(Cube cube, Preparation preparation, Workers workers) {
    this.workers = workers;
    image = PreparedImage.of(cube, preparation, workers);
    offset =
        new PixelSample(image.cube(), image.noiseOptions(workers), SamplingPlan.DEFAULT, workers)
            .noise()
            .offset();
  }

  /** The mean spectrum of a region, in the image's units; 0 in bands that are left out. */
  public double[] meanOf(Region region) {
    return mean(
        Pixels.spread(RegionCrop.of(image.cube(), region), PIXELS, 0, workers),
        "The ROI '" + region.name() + "'");
  }

  /** The spectrum of the one stain in the image: the mean of its bright pixels. */
  public double[] ofStain() {
    Pixels pixels = Pixels.spread(image.masked(), PIXELS, 0, workers);
    float[] totals = pixels.less(offset).columnSums();
    double least =
        Math.max(Quantiles.of(totals, 1 - BRIGHTEST), OF_PEAK * Quantiles.of(totals, 0.999));
    return mean(pixels.where(i -> totals[i] >= least), "The control");
  }

  private double[] mean(Pixels pixels, String what) {
    Tiles values = pixels.less(offset);
    double[] mean =
        Vectors.of(
            offset.length, band -> Kernels.sum(values.row(band), pixels.count()) / pixels.count());
    if (!(Vectors.sum(mean) > 0)) {
      throw new UnmixException(
          what
              + " has no unsaturated pixel above the background: choose a stained place that is not overexposed.");
    }
    return image.subset().spread(Vectors.clipped(mean));
  }
}
