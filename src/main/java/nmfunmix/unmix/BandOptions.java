package nmfunmix.unmix;

import java.util.Optional;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Cubes;
import nmfunmix.cube.Layout;
import nmfunmix.cube.MatrixImage;
import nmfunmix.linalg.Workers;

/**
 * Where an image's bands are, and what they stand for.
 *
 * @param axis the axis of an ImageJ or ImgLib2 image that holds them
 * @param wavelengths their positions, in place of the image's own
 */
public record BandOptions(Axis axis, Optional<Bands> wavelengths, Layout layout) {
  /** As the image itself says. */
  public static final BandOptions DEFAULT =
      new BandOptions(Axis.AUTO, Optional.empty(), Layout.PIXELS);

  /** The cube in this layout, with these wavelengths. */
  Cube arranged(Cube cube, Workers workers) {
    Cube samples = layout.isMatrix() ? MatrixImage.of(cube, layout, workers) : cube;
    return wavelengths.map(bands -> Cubes.withPositions(samples, bands)).orElse(samples);
  }
}
