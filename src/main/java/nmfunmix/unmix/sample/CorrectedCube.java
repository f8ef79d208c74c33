package nmfunmix.unmix.sample;

import java.util.stream.Stream;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.prepare.PreparedImage;

/**
 * A prepared image for a job that takes the samples as they come: NaN in the bands that the user or
 * the file leaves out, and less the offset if one was asked for.
 */
public record CorrectedCube(Cube source, double[] offset) implements CubeView {
  public static Cube of(PreparedImage image, Workers workers) {
    Preparation asked = image.options();
    double[] offset =
        asked.asksForOffset()
            ? image.detector(PixelSample.of(image, SamplingPlan.DEFAULT, workers).noise()).offset()
            : new double[image.bands().count()];
    Stream.concat(asked.excluded().stream(), image.whole().bands().bad().stream())
        .forEach(band -> offset[band] = Double.NaN);
    return new CorrectedCube(image.whole(), offset);
  }

  @Override
  public void read(long first, int count, float[][] into) {
    source.read(first, count, into);
    Kernels.subtractFromRows(offset, count, into);
  }
}
