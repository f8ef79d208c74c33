package nmfunmix.unmix;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeBuffer;
import nmfunmix.cube.Pass;
import nmfunmix.factor.Known;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.weighted.WeightedNmf;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.learn.Sample;
import org.ejml.data.DMatrixRMaj;

/**
 * Completes an image for learning, where gaps are scattered so widely that few pixels are whole: a
 * tenth missing in 60 bands leaves 0.2% of them. Each gap gets the value that weighted NMF, which
 * fits the other samples alone, predicts for it. The maps are never solved from these values.
 */
final class GapFilling implements Pass.Visitor {
  private static final int PILOT = 256;
  private static final int PIXELS = 3000;

  /** Gaps are filled if at most one in this many pixels is whole. */
  private static final int SCARCE = 4;

  /** The dimensions that predict a gap while the rank is not known. */
  private static final int USUAL_RANK = 8;

  /** A prediction needs the span of the spectra alone, which is found long before they settle. */
  private static final Stopping ROUGH = new Stopping(100, 1e-4);

  private final float[][] w;
  private final TileSolver solver;
  private final float[][] h;
  private final CubeBuffer filled;

  private GapFilling(DMatrixRMaj w, CubeBuffer filled) {
    this.w = Matrices.floats(w);
    this.filled = filled;
    solver = WeightedNmf.DEFAULT.solver(w);
    h = new float[w.numCols][Tiles.WIDTH];
  }

  /** Does the work on the cube, or on a completed copy. {@code rank} is 0 if it is not known. */
  static <T> T around(Cube cube, int rank, Workers workers, Function<Cube, T> work) {
    int bands = cube.bands().count();
    // One more than the rank, for the detector's offset.
    int dimensions = Math.min(bands / 2, rank == 0 ? USUAL_RANK : rank + 1);
    if (dimensions < Math.max(2, rank) || !fewAreWhole(cube, workers)) {
      return work.apply(cube);
    }
    Tiles x = Sample.of(cube, new double[bands], PIXELS, bands / 2, workers).matrix();
    DMatrixRMaj w =
        WeightedNmf.DEFAULT.fit(new Problem(x, dimensions, Known.NONE, 0, ROUGH, workers)).w();
    try (CubeBuffer filled = CubeBuffer.allocate(cube.grid(), cube.bands())) {
      Pass.over(cube, workers, "Filling gaps", () -> new GapFilling(w, filled));
      return work.apply(filled);
    }
  }

  @Override
  public void visit(long first, int count, float[][] tile) {
    solver.solve(tile, count, h);
    int[] gaps = new int[count];
    for (float[] band : tile) {
      for (int i = 0; i < count; i++) {
        gaps[i] += Float.isNaN(band[i]) ? 1 : 0;
      }
    }
    float[] predicted = new float[count];
    for (int band = 0; band < tile.length; band++) {
      Arrays.fill(predicted, 0);
      Kernels.addCombination(w[band], h, count, predicted);
      for (int i = 0; i < count; i++) {
        if (Float.isNaN(tile[band][i]) && gaps[i] <= tile.length / 2) {
          tile[band][i] = predicted[i];
        }
      }
    }
    filled.write(first, count, tile);
  }

  private static boolean fewAreWhole(Cube cube, Workers workers) {
    int bands = cube.bands().count();
    List<Sample.Pixel> pilot =
        Sample.of(cube, new double[bands], PILOT, bands / 2, workers).pixels();
    return pilot.size() >= PILOT / 2
        && SCARCE * pilot.stream().filter(pixel -> pixel.missing() == 0).count() <= pilot.size();
  }
}
