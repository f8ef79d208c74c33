package nmfunmix.factor.divergence;

import java.util.Arrays;
import nmfunmix.factor.Descent;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The loss D(X | W H) under a β-divergence and its multiplicative updates (Gillis, <i>Nonnegative
 * Matrix Factorization</i>, section 8.2), for any model that has this term. W H is formed one row
 * of one tile at a time and never stored.
 *
 * <p>The divergence is not defined below zero, so negative samples count as zero.
 */
public final class Divergence {
  /** An update never lifts an entry from zero, so each stays above this share of the largest. */
  private static final float LEAST = 1e-10f;

  /** The least value in a start, as a share of its row's mean. */
  private static final double LIFT = 0.01;

  private final Beta beta;
  private final Tiles data;
  private final double scale;
  private final float floor;
  private final double constant;
  private final double total;
  private final Workers workers;

  /**
   * What the update of W needs to know, with Y = W H. The loss has the gradient {@code push − pull}
   * in Wᵀ.
   *
   * @param pull H (X ∘ Y^(β−2))ᵀ, rank × bands: H (X / Y)ᵀ for Kullback–Leibler
   * @param push H (Y^(β−1))ᵀ, rank × bands: the row sums of H for Kullback–Leibler
   * @param loss D(X | Y)
   */
  public record Moments(DMatrixRMaj pull, DMatrixRMaj push, double loss) {}

  /** The loss on a copy of X. */
  public Divergence(Tiles x, double beta, Workers workers) {
    this.beta = new Beta(beta);
    this.workers = workers;
    data = x.copy();
    double largest = 0;
    double sum = 0;
    for (int t = 0; t < data.count(); t++) {
      for (float[] row : data.tile(t)) {
        Kernels.positivePart(row, data.width(t), row);
        largest = Math.max(largest, row[Ranking.largest(row)]);
        sum += Kernels.sum(row, data.width(t));
      }
    }
    scale = largest > 0 ? largest : 1;
    double samples = (double) x.rows() * x.columns();
    floor = this.beta.floor(sum / scale / samples);
    total = samples * Math.pow(sum / samples + floor * scale, beta);
    constant = normalise();
  }

  /** Raises the zeros of a start, from row {@code first} on, so that updates can make them grow. */
  public static void lift(Tiles block, int first) {
    for (int k = first; k < block.rows(); k++) {
      float least = (float) (LIFT * Kernels.sum(block.row(k), block.columns()) / block.columns());
      for (int i = 0; i < block.columns(); i++) {
        block.set(k, i, Math.max(least, block.get(k, i)));
      }
    }
  }

  /** See {@link Descent#negligible}: the loss of a relative error of about 1e-5. */
  public double negligible() {
    return 1e-10 * total;
  }

  /** One multiplicative update of H. */
  public void improve(Tiles wt, Tiles h) {
    float[][] w = scaled(wt);
    float[] least = new float[h.rows()];
    for (int k = 0; k < least.length; k++) {
      float[] spectrum = wt.row(k);
      least[k] = (float) (LEAST * scale / Math.max(LEAST, spectrum[Ranking.largest(spectrum)]));
    }
    DMatrixRMaj transposed = wt.toMatrix();
    DMatrixRMaj sums = CommonOps_DDRM.sumRows(transposed, null);
    float[][] back = Matrices.floats(transposed);
    workers.forEach(
        h.count(),
        () -> new Slopes(data.rows()),
        (slopes, t) -> {
          int count = h.width(t);
          for (int band = 0; band < w.length; band++) {
            slopes.set(band, data.tile(t)[band], w[band], h.tile(t), count);
          }
          float[] up = new float[count];
          float[] down = new float[count];
          for (int k = 0; k < least.length; k++) {
            Arrays.fill(up, 0);
            Kernels.addCombination(back[k], slopes.pull, count, up);
            Arrays.fill(down, beta.isKullbackLeibler() ? (float) sums.get(k) : 0);
            if (!beta.isKullbackLeibler()) {
              Kernels.addCombination(back[k], slopes.push, count, down);
            }
            multiply(up, down, least[k], count, h.tile(t)[k]);
          }
        });
  }

  /** One multiplicative update of Wᵀ, which leaves the first {@code held} spectra. */
  public void improve(Tiles wt, Moments moments, int held) {
    for (int k = held; k < wt.rows(); k++) {
      float[] spectrum = wt.row(k);
      double least = LEAST * spectrum[Ranking.largest(spectrum)];
      for (int band = 0; band < spectrum.length; band++) {
        double push = moments.push.get(k, band);
        double ratio = push > 0 ? moments.pull.get(k, band) / push : 1;
        wt.set(k, band, (float) Math.max(least, spectrum[band] * Math.pow(ratio, beta.damping())));
      }
    }
  }

  /** The loss and its slopes in W, in one pass. */
  public Moments moments(Tiles wt, Tiles h) {
    float[][] w = scaled(wt);
    int rank = h.rows();
    int bands = data.rows();
    DMatrixRMaj sums =
        Products.sum(h, 2 * rank + 1, bands, workers, (sum, t) -> addMoments(w, h.tile(t), t, sum));
    DMatrixRMaj pull = CommonOps_DDRM.extract(sums, 0, rank, 0, bands);
    DMatrixRMaj push = CommonOps_DDRM.extract(sums, rank, 2 * rank, 0, bands);
    CommonOps_DDRM.scale(Math.pow(scale, beta.value() - 1), pull);
    CommonOps_DDRM.scale(Math.pow(scale, beta.value() - 1), push);
    double loss = Math.max(0, constant + sums.get(2 * rank, 0));
    return new Moments(pull, push, loss * Math.pow(scale, beta.value()));
  }

  /** Brings the data to at most 1, above the floor, and returns their part of the loss. */
  private double normalise() {
    double sum = 0;
    for (int t = 0; t < data.count(); t++) {
      for (float[] row : data.tile(t)) {
        for (int i = 0; i < row.length; i++) {
          row[i] = (float) (row[i] / scale) + floor;
        }
        sum += beta.constant(row, data.width(t));
      }
    }
    return sum;
  }

  /** W, as [band][component], for the normalised data. */
  private float[][] scaled(Tiles wt) {
    DMatrixRMaj w = Matrices.transpose(wt.toMatrix());
    CommonOps_DDRM.divide(w, scale);
    return Matrices.floats(w);
  }

  private void multiply(float[] up, float[] down, float least, int count, float[] h) {
    for (int i = 0; i < count; i++) {
      up[i] /= down[i] + Float.MIN_NORMAL;
    }
    if (beta.damping() != 1) {
      Beta.power(up, beta.damping(), count, up);
    }
    for (int i = 0; i < count; i++) {
      h[i] = Math.max(least, h[i] * up[i]);
    }
  }

  /** Adds one tile to the rows of {@code sum}: pull, then push, then the loss in column 0. */
  private void addMoments(float[][] w, float[][] h, int t, DMatrixRMaj sum) {
    int count = data.width(t);
    Slopes slopes = new Slopes(1);
    float[] scratch = new float[count];
    DMatrixRMaj pull = new DMatrixRMaj(h.length, 1);
    DMatrixRMaj push = new DMatrixRMaj(h.length, 1);
    Arrays.setAll(push.data, k -> Kernels.sum(h[k], count));
    for (int band = 0; band < w.length; band++) {
      slopes.set(0, data.tile(t)[band], w[band], h, count);
      pull.zero();
      Kernels.addCross(h, slopes.pull, count, pull);
      if (!beta.isKullbackLeibler()) {
        push.zero();
        Kernels.addCross(h, slopes.push, count, push);
      }
      for (int k = 0; k < h.length; k++) {
        sum.add(k, band, pull.get(k));
        sum.add(h.length + k, band, push.get(k));
      }
      sum.add(
          2 * h.length,
          0,
          beta.sum(data.tile(t)[band], slopes.fit, count, slopes.pull[0], scratch));
    }
  }

  /** The two parts of the slope in Y, for some bands of one tile. A workspace: one per thread. */
  private final class Slopes {
    final float[] fit = new float[Tiles.WIDTH];
    final float[][] pull;
    final float[][] push;

    Slopes(int rows) {
      pull = new float[rows][Tiles.WIDTH];
      push = new float[beta.isKullbackLeibler() ? 0 : rows][Tiles.WIDTH];
    }

    /** Fills one row from a band's samples and its row of W. */
    void set(int row, float[] x, float[] w, float[][] h, int count) {
      Arrays.fill(fit, floor);
      Kernels.addCombination(w, h, count, fit);
      beta.weights(fit, count, pull[row]);
      if (!beta.isKullbackLeibler()) {
        Kernels.times(pull[row], fit, count, push[row]);
      }
      Kernels.times(pull[row], x, count, pull[row]);
    }
  }
}
