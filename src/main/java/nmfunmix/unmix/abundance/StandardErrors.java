package nmfunmix.unmix.abundance;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import org.jspecify.annotations.Nullable;

/**
 * The standard errors of a weighted fit: the roots of the diagonal of G⁻¹ M G⁻¹, with G = WᵀΩW and
 * M = WᵀΩVΩW for the weights Ω and the variances V. Where Ω = V⁻¹ that is the inverse of the Fisher
 * information. Components at zero count as free, as the data could as well have put them above it.
 * It holds a workspace: one per thread.
 */
final class StandardErrors {
  /** Photons added to a pixel, over all its bands: seeing none does not prove that none come. */
  private static final double UNSEEN = 1;

  private final Mixing mixing;
  private final boolean sumToOne;
  private final WeightedGram bread;
  private final WeightedGram meat;
  private final float[][] weights = Lanes.rows(Mixing.BLOCK);
  private final float[][] spreads = Lanes.rows(Mixing.BLOCK);
  private final float[][] noSprings;
  private final float[][] response;
  private final float[][] alongSum;
  private final float[] shares;
  private final float[] scratch = Lanes.row();
  private final float[] sumVariance = Lanes.row();

  StandardErrors(Mixing mixing, boolean sumToOne) {
    this.mixing = mixing;
    this.sumToOne = sumToOne;
    bread = new WeightedGram(mixing);
    meat = new WeightedGram(mixing);
    noSprings = Lanes.rows(mixing.rank);
    response = Lanes.rows(mixing.rank);
    alongSum = Lanes.rows(mixing.rank);
    double shortest = Arrays.stream(mixing.lengths).filter(length -> length > 0).min().orElse(1);
    shares = new float[mixing.rank];
    for (int k = 0; k < shares.length; k++) {
      shares[k] = mixing.lengths[k] > 0 ? (float) (shortest / mixing.lengths[k]) : 0;
    }
  }

  /** Fills {@code errors}, in the units of h. */
  void compute(float[][] h, float @Nullable [][] present, int count, float[][] errors) {
    accumulate(h, present, count);
    bread.matrix.factor(noSprings, count);
    if (sumToOne) {
      solveForSum(count);
    }
    float deviation = (float) Math.sqrt(mixing.unit);
    for (int k = 0; k < mixing.rank; k++) {
      respond(k, count);
      float[] out = errors[k];
      Arrays.fill(out, 0, count, 0);
      for (int l = 0; l < mixing.rank; l++) {
        Arrays.fill(scratch, 0, count, 0);
        meat.matrix.subtractRow(l, response, count, scratch);
        Lanes.addProduct(scratch, response[l], count, out);
      }
      for (int i = 0; i < count; i++) {
        out[i] = deviation * (float) Math.sqrt(Math.abs(out[i]));
      }
    }
  }

  private void accumulate(float[][] h, float @Nullable [][] present, int count) {
    float floor = mixing.photons(UNSEEN / mixing.bands);
    bread.clear(count);
    meat.clear(count);
    for (int first = 0; first < mixing.bands; first += Mixing.BLOCK) {
      for (int b = 0; b < Math.min(Mixing.BLOCK, mixing.bands - first); b++) {
        mixing.fitted(first + b, h, count, scratch);
        mixing.weights(first + b, scratch, floor, present, count, weights[b]);
        mixing.precision(first + b, scratch, floor, count, spreads[b]);
        spread(weights[b], count, spreads[b]);
      }
      bread.add(first, weights, count);
      meat.add(first, spreads, count);
    }
    bread.matrix.regularise(count);
    meat.matrix.regularise(count);
  }

  /** Turns the precision into weight² · variance. */
  private static void spread(float[] weight, int count, float[] precision) {
    for (int i = 0; i < count; i++) {
      precision[i] = weight[i] * weight[i] / precision[i];
    }
  }

  /** With the sum aᵀh held, G⁻¹ becomes G⁻¹ − u uᵀ / aᵀu, where u = G⁻¹a. */
  private void solveForSum(int count) {
    for (int k = 0; k < mixing.rank; k++) {
      Arrays.fill(alongSum[k], 0, count, shares[k]);
    }
    bread.matrix.solve(alongSum, count);
    Arrays.fill(sumVariance, 0, count, Float.MIN_NORMAL);
    Kernels.addCombination(shares, alongSum, count, sumVariance);
  }

  /** Sets the response to column k of G⁻¹. */
  private void respond(int k, int count) {
    for (int l = 0; l < mixing.rank; l++) {
      Arrays.fill(response[l], 0, count, l == k ? 1 : 0);
    }
    bread.matrix.solve(response, count);
    if (sumToOne) {
      for (int i = 0; i < count; i++) {
        scratch[i] = -alongSum[k][i] / sumVariance[i];
      }
      for (int l = 0; l < mixing.rank; l++) {
        Lanes.addProduct(scratch, alongSum[l], count, response[l]);
      }
    }
  }
}
