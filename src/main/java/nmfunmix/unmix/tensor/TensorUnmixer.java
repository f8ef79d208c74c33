package nmfunmix.unmix.tensor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nmfunmix.UnmixException;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeBuffer;
import nmfunmix.cube.Cubes;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Pixels;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.factor.Problem;
import nmfunmix.factor.tensor.Decomposition;
import nmfunmix.factor.tensor.Unfolding;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.abundance.AbundanceEstimator;
import nmfunmix.unmix.abundance.Constraints;
import nmfunmix.unmix.abundance.Sinks;
import nmfunmix.unmix.abundance.TileSink;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.prepare.PreparedImage;
import nmfunmix.unmix.sample.CorrectedCube;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Nonnegative CP decomposition of an image. Where the pixels are one axis, the other axes are
 * learnt from a bounded sample of them, and then every pixel is solved.
 *
 * <pre>{@code
 * try (TensorResult result = new TensorUnmixer(TensorOptions.of(3, 3, 4), workers).run(cube)) {
 *   Profiles excitation = result.profiles().get(0);
 * }
 * }</pre>
 */
public record TensorUnmixer(TensorOptions options, Workers workers) {
  /** The profiles have few unknowns, and this many pixels pin them down. */
  private static final int SAMPLE_PIXELS = 20_000;

  private static final int SAMPLE_VALUES = 5_000_000;

  /** Where rows and columns are axes, no sample will do and the image is held whole. */
  private static final long MOST_VALUES = 100_000_000;

  /** Factorizes the image, without the samples that are not usable. */
  public TensorResult run(Cube cube) {
    return run(cube, Preparation.DEFAULT);
  }

  /** The same after a preparation. Like a named method, it subtracts an offset only if asked to. */
  public TensorResult run(Cube cube, Preparation preparation) {
    PreparedImage image = PreparedImage.of(cube, preparation, workers);
    Cube usable = CorrectedCube.of(image, workers);
    TensorAxes axes = TensorAxes.of(usable, options.fold(), options.space());
    Cube learnt =
        TensorAxes.of(
                preparation.mask().map(mask -> Cubes.masked(usable, mask)).orElse(usable),
                options.fold(),
                options.space())
            .matrix();
    Tiles x = axes.spatial().isEmpty() ? sample(learnt) : whole(learnt);
    Problem problem =
        new Problem(
            x, options.rank(), KnownSpectra.NONE, options.seed(), options.stopping(), workers);
    Decomposition found = options.model().fit(problem, axes.unfolding(x.columns()));
    int[] order = order(found);
    List<Profiles> profiles = new ArrayList<>();
    for (TensorAxes.Scale axis : axes.all()) {
      double[][] values = toSumOne(found.factors().get(profiles.size()).toMatrix(), order);
      profiles.add(new Profiles(axis.name(), axis.positions(), values));
    }
    double[][] w = toSumOne(Matrices.transpose(found.w()), order);
    NoiseModel unit = NoiseModel.uniform(x.rows(), 0, 0, 1);
    AbundanceEstimator step =
        axes.spatial().isEmpty()
            ? AbundanceEstimator.leastSquares(w, unit, Constraints.NONE)
            : AbundanceEstimator.given(w, unit, ownMaps(found, order, axes.matrix().grid()));
    CubeBuffer maps = CubeBuffer.allocate(axes.matrix().grid(), Bands.numbered(w.length));
    CubeBuffer residual = CubeBuffer.allocate(axes.matrix().grid(), Bands.numbered(1));
    try {
      Sinks sinks = new Sinks(maps::write, residual::write, TileSink.NONE);
      double error = step.run(axes.matrix(), sinks, workers).relativeError();
      double[][] spectra = overBands(w, cube.bands().count());
      return new TensorResult(profiles, spectra, maps, residual, error, found.outcome());
    } catch (RuntimeException e) {
      maps.close();
      residual.close();
      throw e;
    }
  }

  /** Complete pixels are quicker to fit, so the others are taken only where those are too few. */
  private Tiles sample(Cube matrix) {
    int rows = matrix.bands().count();
    if (options.rank() > rows) {
      throw new UnmixException(
          "Each pixel has only "
              + rows
              + " samples, too few for "
              + options.rank()
              + " maps: lower 'rank'.");
    }
    int size = Math.max(1000, Math.min(SAMPLE_PIXELS, SAMPLE_VALUES / rows));
    Pixels sample = Pixels.spread(matrix, size, 0, workers);
    if (4L * sample.count() < Math.min(size, matrix.grid().pixels())) {
      sample = Pixels.spread(matrix, size, rows / 2, workers);
    }
    if (sample.count() < options.rank()) {
      throw new UnmixException(
          "Only "
              + sample.count()
              + " pixels are usable, too few for "
              + options.rank()
              + " components: lower 'rank', or use a larger image.");
    }
    return sample.values();
  }

  private Tiles whole(Cube matrix) {
    int rows = matrix.bands().count();
    if (rows * Math.max(Tiles.WIDTH, matrix.grid().pixels()) > MOST_VALUES) {
      throw new UnmixException(
          "With rows and columns as axes the limit is 100 million samples: crop or bin the image.");
    }
    Tiles x = new Tiles(rows, (int) matrix.grid().pixels());
    workers.forEach(x.count(), t -> matrix.read((long) t * Tiles.WIDTH, x.width(t), x.tile(t)));
    return x;
  }

  private static Cube ownMaps(Decomposition found, int[] order, Grid grid) {
    Tiles h = found.h();
    h.scaleRows(CommonOps_DDRM.sumCols(found.w(), null).data);
    float[][] maps = Arrays.stream(order).mapToObj(h::row).toArray(float[][]::new);
    return new ArrayCube(grid, Bands.numbered(order.length), maps);
  }

  /** By where each component is centred along the first spatial axis, or else the unfolded rows. */
  private static int[] order(Decomposition found) {
    Unfolding axes = found.unfolding();
    DMatrixRMaj curves =
        axes.columns().size() > 1
            ? Matrices.transpose(found.factors().get(axes.rows().size()).toMatrix())
            : found.w();
    Matrices.normaliseColumns(curves);
    double[] centres = new double[curves.numCols];
    for (int i = 0; i < curves.getNumElements(); i++) {
      int point = i / curves.numCols;
      centres[i % curves.numCols] += point * curves.data[i] * curves.data[i];
    }
    return Ranking.ascending(centres);
  }

  /**
   * The rows in that order, each summing to 1. A surplus component may be empty; it is then flat.
   */
  private static double[][] toSumOne(DMatrixRMaj rows, int[] order) {
    double[][] scaled = new double[order.length][];
    for (int k = 0; k < order.length; k++) {
      double[] row = CommonOps_DDRM.extractRow(rows, order[k], null).data;
      double sum = Arrays.stream(row).sum();
      scaled[k] = Arrays.stream(row).map(v -> sum > 0 ? v / sum : 1.0 / row.length).toArray();
    }
    return scaled;
  }

  /** The unfolded rows, summed over the axes that joined the bands. */
  private static double[][] overBands(double[][] w, int bands) {
    double[][] spectra = new double[w.length][bands];
    for (int k = 0; k < w.length; k++) {
      for (int row = 0; row < w[k].length; row++) {
        spectra[k][row % bands] += w[k][row];
      }
    }
    return spectra;
  }
}
