package nmfunmix.factor.archetypal;

import java.util.Arrays;
import java.util.stream.IntStream;
import nmfunmix.linalg.GramNnls;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Chooses endmembers among a few dozen cluster centres: adds the best one until there are enough,
 * then exchanges one at a time for as long as that lowers misfit / volume^power.
 */
final class VertexExchange {
  private static final int SWEEPS = 3;

  /** How many centres are tried in full for one place. More gave no better starts. */
  private static final int SHORTLIST = 4;

  /** The given spectra, then the centres. */
  private final DMatrixRMaj points;

  private final DMatrixRMaj cosines;
  private final float[] mass;
  private final int given;
  private final double volumePower;

  private VertexExchange(DMatrixRMaj known, PixelDirections centres, double volumePower) {
    this.volumePower = volumePower;
    given = known.numCols;
    points = CommonOps_DDRM.concatColumnsMulti(known, centres.directions().toMatrix());
    cosines = Matrices.inner(points, points);
    mass = centres.mass();
  }

  /** The columns of {@code known}, then centres, up to {@code rank} columns. */
  static DMatrixRMaj choose(
      DMatrixRMaj known, PixelDirections centres, int rank, double volumePower, Workers workers) {
    VertexExchange exchange = new VertexExchange(known, centres, volumePower);
    int[] chosen = IntStream.range(0, known.numCols).toArray();
    while (chosen.length < rank) {
      workers.checkCancelled();
      chosen = exchange.extended(chosen, known.numCols);
    }
    int free = rank - known.numCols;
    int unchanged = 1;
    for (int step = 0; step < SWEEPS * free && unchanged < free; step++) {
      workers.checkCancelled();
      int oldest = chosen[known.numCols];
      int[] others = Arrays.copyOf(chosen, rank - 1);
      System.arraycopy(chosen, known.numCols + 1, others, known.numCols, free - 1);
      chosen = exchange.extended(others, oldest);
      unchanged = chosen[rank - 1] == oldest ? unchanged + 1 : 1;
    }
    int[] rows = IntStream.range(0, known.numRows).toArray();
    return CommonOps_DDRM.extract(exchange.points, rows, rows.length, chosen, rank, null);
  }

  /** The chosen points and one more: {@code incumbent}, unless another costs less. */
  private int[] extended(int[] chosen, int incumbent) {
    double[][] h = new double[mass.length][chosen.length];
    misfits(chosen, h);
    int[] best = append(chosen, incumbent);
    double least = cost(best, h);
    for (int candidate : shortlist(chosen, h)) {
      int[] trial = append(chosen, candidate);
      double cost = candidate == incumbent ? least : cost(trial, h);
      if (cost < least) {
        least = cost;
        best = trial;
      }
    }
    return best;
  }

  /** The centres whose own residual, as a new direction, would remove the most misfit. */
  private int[] shortlist(int[] chosen, double[][] h) {
    double[][] residuals = new double[mass.length][];
    for (int c = 0; c < mass.length; c++) {
      residuals[c] = Matrices.column(points, given + c);
      for (int row = 0; row < points.numRows; row++) {
        for (int k = 0; k < chosen.length; k++) {
          residuals[c][row] -= h[c][k] * points.get(row, chosen[k]);
        }
      }
    }
    double[] squares = Arrays.stream(residuals).mapToDouble(r -> Vectors.dot(r, r)).toArray();
    float[] gains = new float[mass.length];
    for (int c = 0; c < mass.length; c++) {
      double left = 0;
      for (int i = 0; i < mass.length; i++) {
        double overlap = Math.max(0, Vectors.dot(residuals[c], residuals[i]));
        double removed = overlap * overlap / Math.max(squares[c], squares[i] + 1e-30);
        left += mass[i] * Math.sqrt(Math.max(0, squares[i] - removed));
      }
      gains[c] = (float) -left;
    }
    return Arrays.stream(Ranking.largest(gains, SHORTLIST)).map(c -> given + c).toArray();
  }

  private double cost(int[] chosen, double[][] start) {
    double[][] h = new double[mass.length][];
    Arrays.setAll(h, c -> Arrays.copyOf(start[c], chosen.length));
    return misfits(chosen, h) / Math.pow(Cone.volume(gram(chosen)), volumePower);
  }

  /** Σ mass · misfit; overwrites each centre's starting abundances with the best ones. */
  private double misfits(int[] chosen, double[][] h) {
    double[] gram = gram(chosen).data;
    GramNnls solver = new GramNnls(chosen.length);
    double[] right = new double[chosen.length];
    double sum = 0;
    for (int c = 0; c < mass.length; c++) {
      for (int k = 0; k < chosen.length; k++) {
        right[k] = cosines.get(given + c, chosen[k]);
      }
      solver.solve(gram, right, h[c]);
      double square = cosines.get(given + c, given + c) - Vectors.dot(right, h[c]);
      sum += mass[c] * Math.sqrt(Math.max(1e-12, square));
    }
    return sum;
  }

  private DMatrixRMaj gram(int[] chosen) {
    return CommonOps_DDRM.extract(cosines, chosen, chosen.length, chosen, chosen.length, null);
  }

  private static int[] append(int[] chosen, int point) {
    int[] longer = Arrays.copyOf(chosen, chosen.length + 1);
    longer[chosen.length] = point;
    return longer;
  }
}
