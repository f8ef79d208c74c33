package nmfunmix.factor.separable;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Successive projection in which an endmember is the average of a group of pure pixels, so that
 * noise averages out and a hot pixel is never chosen.
 *
 * <p>Each step fits X by nonnegative amounts of the endmembers so far. Among the worst-fitted
 * pixels it looks for a direction of misfit that several pixels share, and averages the pixels that
 * reach furthest that way.
 */
public final class SmoothedSpa {
  /** Images seldom have a material with fewer pure pixels than one in this many. */
  private static final int PIXELS_PER_CANDIDATE = 200;

  /** More would barely lower the noise further. */
  private static final int MOST_CANDIDATES = 100;

  /** A misfit that this many pixels share is a material, however rare. */
  private static final int WITNESSES = 5;

  /** A pixel shares a misfit if it has at least this part of it. */
  private static final float SHARED = 0.5f;

  /** The most hot pixels that one step looks past. */
  private static final int LEADS = 100;

  private final Tiles x;
  private final DMatrixRMaj w;
  private final Tiles h;
  private final int candidates;
  private final int witnesses;
  private final Workers workers;

  private SmoothedSpa(Tiles x, DMatrixRMaj w, int candidates, Workers workers) {
    this.x = x;
    this.w = w;
    this.candidates = Math.min(candidates, x.columns());
    this.workers = workers;
    witnesses = Math.min(WITNESSES, (this.candidates + 1) / 2);
    h = Nnls.solve(x, w, workers);
  }

  /**
   * {@code count} endmembers beyond the columns of {@code given}.
   *
   * @param candidates the most pixels to average for each; 0 to choose it from the size of X
   */
  public static Picks select(
      Tiles x, DMatrixRMaj given, int count, int candidates, Workers workers) {
    int automatic = Math.max(3, Math.min(MOST_CANDIDATES, x.columns() / PIXELS_PER_CANDIDATE));
    int size = candidates > 0 ? candidates : automatic;
    DMatrixRMaj w = given;
    DMatrixRMaj found = new DMatrixRMaj(x.rows(), count);
    int[] columns = new int[count];
    for (int k = 0; k < count; k++) {
      PurePixelGroup group = new SmoothedSpa(x, w, size, workers).nextGroup();
      double[] endmember = group.average();
      columns[k] = group.typical();
      Matrices.setColumn(found, k, endmember);
      w = Matrices.append(w, endmember);
    }
    return new Picks(found, columns);
  }

  private PurePixelGroup nextGroup() {
    float[] squares = Products.residualSquares(x, w, h, workers);
    int[] leads = Ranking.largest(squares, Math.min(LEADS, x.columns() - candidates + 1));
    int likeliest = leads[0];
    float furthest = Float.NEGATIVE_INFINITY;
    for (int tried = 0; tried < leads.length; tried++) {
      int[] alone = Arrays.copyOf(leads, tried);
      float[] reach = reach(new int[] {leads[tried]}, alone);
      float witnessed = reach[Ranking.largest(reach, witnesses)[witnesses - 1]];
      if (witnessed >= SHARED * Math.sqrt(squares[leads[tried]])) {
        return follow(leads[tried], alone);
      }
      if (witnessed > furthest) {
        furthest = witnessed;
        likeliest = leads[tried];
      }
    }
    return follow(likeliest, Arrays.copyOf(leads, leads.length - 1)); // Only noise is left.
  }

  /** The lead's own noise tilts its direction, so aim again from the middle of its group. */
  private PurePixelGroup follow(int lead, int[] alone) {
    return furthest(reach(furthest(reach(new int[] {lead}, alone)).core(), alone));
  }

  private PurePixelGroup furthest(float[] reach) {
    int[] order = Ranking.largest(reach, candidates);
    float witnessed = reach[order[witnesses - 1]];
    float least = Math.min(witnessed, SHARED * witnessed);
    return new PurePixelGroup(
        x, Arrays.stream(order).filter(column -> reach[column] >= least).toArray());
  }

  /** The misfit of every pixel along the mean misfit of some, leaving out those found alone. */
  private float[] reach(int[] columns, int[] alone) {
    DMatrixRMaj misfits = x.select(columns).toMatrix();
    CommonOps_DDRM.subtractEquals(misfits, Matrices.times(w, h.select(columns).toMatrix()));
    DMatrixRMaj direction = CommonOps_DDRM.sumRows(misfits, null);
    Matrices.normaliseColumns(direction);
    float[] reach = Products.along(direction.data, x, workers);
    float[] fitted = Products.along(Matrices.inner(w, direction).data, h, workers);
    Kernels.addScaled(-1, fitted, reach.length, reach);
    for (int column : alone) {
      reach[column] = Float.NEGATIVE_INFINITY;
    }
    return reach;
  }
}
