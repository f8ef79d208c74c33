package nmfunmix.cube;

import java.io.IOException;
import nmfunmix.linalg.Workers;

/** A file in one format, whose header has been read. */
@FunctionalInterface
public interface CubeSource {
  /** How many images it holds. */
  default int seriesCount() throws IOException {
    return 1;
  }

  /** Opens an image, counted from 0. */
  PlanarCube open(int series, Axis axis, Workers workers) throws IOException;
}
