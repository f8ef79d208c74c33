package nmfunmix.imagej;

import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Plot;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Pixels;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.report.Charts;
import nmfunmix.unmix.Result;
import org.jspecify.annotations.Nullable;

/**
 * A result that is on show. Its own images hold it, so it lives as long as they do.
 *
 * @param stem how its windows' titles start
 * @param sourceId the ID of the image that was unmixed; 0 for a file
 */
record Unmixing(String stem, Result result, int sourceId) {
  private static final String PROPERTY = Unmixing.class.getName();
  private static final int SAMPLE = 10_000;

  /** The result of the current image or, failing that, the newest. */
  static Unmixing current() {
    return of(WindowManager.getCurrentImage())
        .or(
            () ->
                ImageJHost.images().stream()
                    .flatMap(image -> of(image).stream())
                    .reduce((a, b) -> b))
        .orElseThrow(
            () ->
                new UnmixException(
                    "No result is open: run Unmix Spectra or Apply Spectra first, and keep its"
                        + " abundances open."));
  }

  /** The result that the image shows, or else the newest one that was made from it. */
  static Optional<Unmixing> of(@Nullable ImagePlus image) {
    if (image == null) {
      return Optional.empty();
    }
    return heldBy(image)
        .or(
            () ->
                ImageJHost.images().stream()
                    .flatMap(other -> heldBy(other).stream())
                    .filter(unmixing -> unmixing.sourceId == image.getID())
                    .reduce((a, b) -> b));
  }

  void attachTo(ImagePlus image) {
    image.setProperty(PROPERTY, this);
  }

  Grid grid() {
    return result.intensities().grid();
  }

  /** Whether the image's x and y are the result's. */
  boolean covers(ImagePlus image) {
    return image.getWidth() == grid().width() && image.getHeight() == grid().height();
  }

  /** The plane that the image shows, from 0. An axis that holds the bands does not count. */
  int plane(ImagePlus image) {
    int slice = image.getNSlices() == grid().slices() ? image.getZ() - 1 : 0;
    int frame = image.getNFrames() == grid().frames() ? image.getT() - 1 : 0;
    return frame * grid().slices() + slice;
  }

  Plot pixelPlot(int x, int y, int plane) {
    long pixel = (long) plane * grid().planePixels() + (long) y * grid().width() + x;
    Plot plot =
        Charts.pixel(
            stem,
            result.solution().endmembers(),
            read(result.input(), pixel),
            result.solution().noise().offset(),
            read(result.intensities(), pixel));
    String place = stem + ", x=" + x + ", y=" + y;
    plot.setXYLabels(plot.getLabel('x') + "   |   " + place, plot.getLabel('y'));
    return plot;
  }

  /** The brighter half of a sample: in a dark pixel the mixture is mostly noise. */
  Plot scatterPlot() {
    Pixels pixels = Pixels.spread(result.intensities(), SAMPLE, 0, Workers.SERIAL);
    float[] totals = pixels.values().columnSums();
    double median = Quantiles.of(totals, 0.5);
    Tiles bright = pixels.where(i -> totals[i] >= median).values();
    return Charts.simplex(
        stem,
        result.endmembers().names(),
        IntStream.range(0, bright.rows()).mapToObj(bright::row).toArray(float[][]::new));
  }

  private static double[] read(Cube cube, long pixel) {
    float[][] samples = new float[cube.bands().count()][1];
    cube.read(pixel, 1, samples);
    return Arrays.stream(samples).mapToDouble(band -> band[0]).toArray();
  }

  private static Optional<Unmixing> heldBy(ImagePlus image) {
    return Optional.ofNullable((Unmixing) image.getProperty(PROPERTY));
  }
}
