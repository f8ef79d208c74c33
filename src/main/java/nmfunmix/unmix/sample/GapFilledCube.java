package nmfunmix.unmix.sample;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;
import nmfunmix.cube.Pixels;
import nmfunmix.factor.Factors;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.weighted.Observed;
import nmfunmix.factor.weighted.WeightedNmf;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * An image completed for learning, where gaps are scattered so widely that few pixels are whole: a
 * tenth missing in 60 bands leaves 0.2% of them. Each gap reads as the value that weighted NMF,
 * which fits the other samples alone, predicts for it. A pixel that lacks more than half its
 * samples stays as it is. The maps are never solved from these values.
 */
final class GapFilledCube implements CubeView {
  private static final int FITTED_PIXELS = 3000;

  /** Gaps are filled if at most this share of the pixels is whole. Empirical. */
  private static final double MAX_WHOLE_SHARE = 0.25;

  /** The components that predict a gap: the fewest of these that leave little but noise. */
  private static final int[] RANKS = {2, 4, 8, 16};

  /**
   * More components are taken while they cut the error per degree of freedom to this share.
   * Empirical.
   */
  private static final double MAX_ERROR_RATIO = 0.7;

  /** A prediction needs the span of the spectra alone, which is found long before they settle. */
  private static final Stopping ROUGH = new Stopping(100, 1e-4);

  private final Cube source;
  private final DMatrixRMaj w;
  private final float[][] rows;

  /** Solvers are large, so there is one for each thread that reads at a time. */
  private final Queue<TileSolver> idle = new ConcurrentLinkedQueue<>();

  private GapFilledCube(Cube source, DMatrixRMaj w) {
    this.source = source;
    this.w = w;
    rows = Matrices.floats(w);
  }

  /** The cube itself if enough of its evenly drawn pixels are whole. */
  static Cube ifNeeded(Cube cube, Pixels even, Workers workers) {
    int half = cube.bands().count() / 2;
    Pixels usable = even.missingAtMost(half);
    if (half < 2
        || usable.count() < 2 * RANKS[RANKS.length - 1]
        || even.missingAtMost(0).count() > MAX_WHOLE_SHARE * usable.count()) {
      return cube;
    }
    Tiles x = usable.thinned(FITTED_PIXELS).values();
    Observed observed = Observed.of(x);
    DMatrixRMaj best = new DMatrixRMaj(0, 0);
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < RANKS.length && RANKS[i] <= half; i++) {
      Factors fit =
          WeightedNmf.DEFAULT.fit(new Problem(x, RANKS[i], KnownSpectra.NONE, 0, ROUGH, workers));
      double error = observed.squaredError(fit.w(), fit.h(), workers) / (x.rows() - RANKS[i]);
      if (error > MAX_ERROR_RATIO * least) {
        break;
      }
      best = fit.w();
      least = error;
    }
    return new GapFilledCube(cube, best);
  }

  @Override
  public Cube source() {
    return source;
  }

  @Override
  public void read(long first, int count, float[][] into) {
    TileSolver solver =
        Objects.requireNonNullElseGet(idle.poll(), () -> WeightedNmf.DEFAULT.solver(w));
    float[][] tile = new float[into.length][Math.min(count, Tiles.WIDTH)];
    float[][] h = new float[w.numCols][tile[0].length];
    for (int done = 0; done < count; done += Tiles.WIDTH) {
      int run = Math.min(Tiles.WIDTH, count - done);
      source.read(first + done, run, tile);
      solver.solve(tile, run, h);
      fill(tile, run, h);
      for (int band = 0; band < into.length; band++) {
        System.arraycopy(tile[band], 0, into[band], done, run);
      }
    }
    idle.add(solver);
  }

  private void fill(float[][] tile, int count, float[][] h) {
    int[] gaps = new int[count];
    for (float[] band : tile) {
      for (int i = 0; i < count; i++) {
        gaps[i] += Float.isNaN(band[i]) ? 1 : 0;
      }
    }
    float[][] predicted = new float[tile.length][count];
    Kernels.multiply(rows, h, count, predicted);
    for (int band = 0; band < tile.length; band++) {
      for (int i = 0; i < count; i++) {
        if (Float.isNaN(tile[band][i]) && gaps[i] <= tile.length / 2) {
          tile[band][i] = predicted[band][i];
        }
      }
    }
  }
}
