package nmfunmix.unmix.abundance;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.WeightedGram;
import nmfunmix.linalg.WeightedNnls;

/**
 * The standard errors of a weighted fit: the roots of the diagonal of G⁻¹ M G⁻¹, with G = WᵀΩW and
 * M = WᵀΩVΩW for the weights Ω and the variances V. Where Ω = V⁻¹ that is the inverse of the Fisher
 * information. Components at zero count as free, as the data could as well have put them above it.
 * It holds a workspace: one per thread.
 */
final class StandardErrors {
  /** Photons added to a pixel, over all its bands: seeing none does not prove that none come. */
  private static final double UNSEEN = 1;

  private final WhitenedSystem system;
  private final boolean sumToOne;
  private final WeightedGram bread;
  private final WeightedGram meat;
  private final float[][] weights = Tiles.workspace(WeightedNnls.BLOCK);
  private final float[][] spreads = Tiles.workspace(WeightedNnls.BLOCK);
  private final float[][] noSprings;
  private final float[][] response;
  private final float[][] alongSum;
  private final float[] shares;
  private final float[] scratch = new float[Tiles.WIDTH];
  private final float[] sumVariance = new float[Tiles.WIDTH];

  StandardErrors(WhitenedSystem system, boolean sumToOne) {
    this.system = system;
    this.sumToOne = sumToOne;
    bread = new WeightedGram(system.rows);
    meat = new WeightedGram(system.rows);
    noSprings = Tiles.workspace(system.rank);
    response = Tiles.workspace(system.rank);
    alongSum = Tiles.workspace(system.rank);
    double shortest = Arrays.stream(system.lengths).filter(length -> length > 0).min().orElse(1);
    shares = new float[system.rank];
    for (int k = 0; k < shares.length; k++) {
      shares[k] = system.lengths[k] > 0 ? (float) (shortest / system.lengths[k]) : 0;
    }
  }

  /** Fills {@code errors}, in the units of h. */
  void compute(float[][] h, float[][] present, int count, float[][] errors) {
    accumulate(h, present, count);
    bread.matrix().factor(noSprings, count);
    if (sumToOne) {
      solveForSum(count);
    }
    float deviation = (float) Math.sqrt(system.unit);
    for (int k = 0; k < system.rank; k++) {
      respond(k, count);
      float[] out = errors[k];
      Arrays.fill(out, 0, count, 0);
      for (int l = 0; l < system.rank; l++) {
        Arrays.fill(scratch, 0, count, 0);
        meat.matrix().subtractRow(l, response, count, scratch);
        Kernels.addProduct(scratch, response[l], count, out);
      }
      for (int i = 0; i < count; i++) {
        out[i] = deviation * (float) Math.sqrt(Math.abs(out[i]));
      }
    }
  }

  private void accumulate(float[][] h, float[][] present, int count) {
    float floor = system.photons(UNSEEN / system.bands);
    bread.clear(count);
    meat.clear(count);
    for (int first = 0; first < system.bands; first += WeightedNnls.BLOCK) {
      for (int b = 0; b < Math.min(WeightedNnls.BLOCK, system.bands - first); b++) {
        system.fitted(first + b, h, count, scratch);
        system.weights(first + b, scratch, floor, present, count, weights[b]);
        system.precision(first + b, scratch, floor, count, spreads[b]);
        spread(weights[b], count, spreads[b]);
      }
      bread.add(first, weights, count);
      meat.add(first, spreads, count);
    }
    bread.matrix().regularise(count);
    meat.matrix().regularise(count);
  }

  /** Turns the precision into weight² · variance. */
  private static void spread(float[] weight, int count, float[] precision) {
    for (int i = 0; i < count; i++) {
      precision[i] = weight[i] * weight[i] / precision[i];
    }
  }

  /** With the sum aᵀh held, G⁻¹ becomes G⁻¹ − u uᵀ / aᵀu, where u = G⁻¹a. */
  private void solveForSum(int count) {
    for (int k = 0; k < system.rank; k++) {
      Arrays.fill(alongSum[k], 0, count, shares[k]);
    }
    bread.matrix().solve(alongSum, count);
    Arrays.fill(sumVariance, 0, count, Float.MIN_NORMAL);
    Kernels.addCombination(shares, alongSum, count, sumVariance);
  }

  /** Sets the response to column k of G⁻¹. */
  private void respond(int k, int count) {
    for (int l = 0; l < system.rank; l++) {
      Arrays.fill(response[l], 0, count, l == k ? 1 : 0);
    }
    bread.matrix().solve(response, count);
    if (sumToOne) {
      for (int i = 0; i < count; i++) {
        scratch[i] = -alongSum[k][i] / sumVariance[i];
      }
      for (int l = 0; l < system.rank; l++) {
        Kernels.addProduct(scratch, alongSum[l], count, response[l]);
      }
    }
  }
}
