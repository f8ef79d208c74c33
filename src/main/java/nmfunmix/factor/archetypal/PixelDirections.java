package nmfunmix.factor.archetypal;

import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.SphericalKMeans;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * Pixels as directions: what a pixel is made of, apart from how brightly it is lit.
 *
 * @param directions dimensions × pixels; each column has length 1 or 0
 * @param mass how much each pixel's misfit counts
 * @param trust how much each pixel counts in an average
 */
record PixelDirections(Tiles directions, float[] mass, float[] trust) {
  /**
   * The columns of x. The mass is a pixel's length, which makes the misfit that of the pixel as it
   * was measured. The trust is its squared length times {@code weights}, since the noise of a
   * direction falls with the length.
   */
  static PixelDirections of(Tiles x, float[] weights) {
    float[] squares = Products.columnSquares(x, Workers.SERIAL);
    double mean = Kernels.sum(squares, squares.length) / squares.length + Double.MIN_NORMAL;
    float[] lengths = new float[squares.length];
    float[] trust = new float[squares.length];
    Tiles directions = new Tiles(x.rows(), x.columns());
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = (float) Math.sqrt(squares[i]);
      trust[i] = (float) (squares[i] / mean * weights[i]);
      for (int row = 0; row < x.rows() && lengths[i] > 0; row++) {
        directions.set(row, i, x.get(row, i) / lengths[i]);
      }
    }
    return new PixelDirections(directions, lengths, trust);
  }

  int size() {
    return mass.length;
  }

  /** At most {@code most} pixels, spread evenly. */
  PixelDirections thinned(int most) {
    int kept = Math.min(most, size());
    int[] chosen = IntStream.range(0, kept).map(i -> (int) ((long) i * size() / kept)).toArray();
    PixelDirections thinned =
        new PixelDirections(directions.select(chosen), new float[kept], new float[kept]);
    for (int i = 0; i < kept; i++) {
      thinned.mass[i] = mass[chosen[i]];
      thinned.trust[i] = trust[chosen[i]];
    }
    return thinned;
  }

  /**
   * The centres of this many clusters, each with the mass of its pixels. They need only be typical
   * of them.
   */
  PixelDirections condensed(int count, RandomGenerator random) {
    SphericalKMeans clusters = SphericalKMeans.of(directions, mass, trust, count, 2, random);
    float[] sums = new float[count];
    for (int i = 0; i < size(); i++) {
      sums[clusters.members()[i]] += mass[i];
    }
    return new PixelDirections(Tiles.of(clusters.centres()), sums, sums);
  }

  /** One weighted sum of the directions for each row of {@code weights}. */
  DMatrixRMaj sums(Tiles weights) {
    return Products.cross(directions, weights, Workers.SERIAL);
  }
}
