package nmfunmix.factor.mixture;

import java.util.Arrays;
import nmfunmix.linalg.GramNnls;
import nmfunmix.linalg.NormalTail;
import nmfunmix.linalg.Vectors;

/**
 * Which endmembers one point holds, under a {@link SparseMixture}. The supports that are weighed
 * are each single endmember, that of the point's nonnegative least squares, and those that remain
 * as its least significant member is dropped again and again. For a support S of s endmembers with
 * the Gram matrix G, Laplace's approximation gives the likelihood
 *
 * <p>P(S) (s − 1)! (2πσ²)^((s − 1) / 2) det(G)^(−1/2) exp(−χ² / 2σ²) Π Φ(hₖ / σₖ).
 *
 * <p>It holds a workspace: one per thread.
 */
final class SupportPosterior {
  /**
   * Keeps the Gram matrix of equal endmembers invertible. Derived from the precision of doubles.
   */
  private static final double RIDGE = 1e-10;

  /** The posterior mean of the abundances. */
  final double[] mean;

  /** The posterior mean of h hᵀ, row by row. */
  final double[] moments;

  /** The posterior probability of each size of the support, from 0. */
  final double[] sizes;

  /** The nonnegative least-squares abundances, and their squared misfit. */
  final double[] fitted;

  double misfit;

  private final int rank;
  private final double[][] w;
  private final double[] gram;
  private final double[] logPriors;
  private final GramNnls nnls;
  private final double[] right;
  private final int[] support;
  private final double[][] inverse;
  private final double[] h;
  private double total;

  /** For endmembers of length 1, and the prior probability of each size of the support. */
  SupportPosterior(double[][] w, double[] sizePriors) {
    this.w = w;
    rank = w.length;
    gram =
        Vectors.of(
            rank * rank,
            i -> Vectors.dot(w[i / rank], w[i % rank]) + (i / rank == i % rank ? RIDGE : 0));
    logPriors = new double[rank + 1];
    double logWays = 0;
    double logOrders = 0;
    for (int s = 1; s <= rank; s++) {
      logWays += StrictMath.log((rank - s + 1.0) / s);
      logOrders += StrictMath.log(Math.max(1, s - 1));
      logPriors[s] = StrictMath.log(sizePriors[s]) - logWays + logOrders;
    }
    nnls = new GramNnls(rank);
    mean = new double[rank];
    moments = new double[rank * rank];
    sizes = new double[rank + 1];
    fitted = new double[rank];
    right = new double[rank];
    support = new int[rank];
    inverse = new double[rank][rank];
    h = new double[rank];
  }

  /** Sets {@link #fitted} and {@link #misfit} alone, for a point of length 1. */
  void project(double[] y) {
    for (int k = 0; k < rank; k++) {
      right[k] = Vectors.dot(w[k], y);
    }
    nnls.solve(gram, right, fitted);
    misfit = Math.max(0, 1 - Vectors.dot(fitted, right));
  }

  /** Sets all the fields, and returns the log-likelihood but for the term of {@link #misfit}. */
  double infer(double[] y, double variance) {
    project(y);
    Arrays.fill(mean, 0);
    Arrays.fill(moments, 0);
    Arrays.fill(sizes, 0);
    total = 0;
    int size = 0;
    double logDet = 0;
    for (int k = 0; k < rank; k++) {
      if (fitted[k] > 0) {
        h[size] = fitted[k];
        logDet += StrictMath.log(include(k, size++));
      }
    }
    // Likelihoods are taken relative to that of the full support, which the others seldom far
    // exceed.
    double logWidth = StrictMath.log(2 * Math.PI * variance) / 2;
    double base = logPriors[Math.max(1, size)] + Math.max(0, size - 1) * logWidth - logDet / 2;
    for (double added = 0; size > 1; size--) {
      int weakest = 0;
      double logInside = 0;
      for (int p = 0; p < size; p++) {
        logInside += NormalTail.logCdf(h[p] / Math.sqrt(variance * inverse[p][p]));
        weakest =
            h[p] / Math.sqrt(inverse[p][p]) < h[weakest] / Math.sqrt(inverse[weakest][weakest])
                ? p
                : weakest;
      }
      add(
          logPriors[size]
              + (size - 1) * logWidth
              - logDet / 2
              - added / (2 * variance)
              + logInside
              - base,
          size,
          variance);
      added += h[weakest] * h[weakest] / inverse[weakest][weakest];
      logDet += StrictMath.log(inverse[weakest][weakest]);
      exclude(weakest, size);
    }
    inverse[0][0] = 1;
    for (int k = 0; k < rank; k++) {
      support[0] = k;
      h[0] = Math.max(0, right[k]);
      add(
          logPriors[1] - Math.max(0, 1 - h[0] * h[0] - misfit) / (2 * variance) - base,
          1,
          variance);
    }
    for (double[] sums : new double[][] {mean, moments, sizes}) {
      for (int i = 0; i < sums.length; i++) {
        sums[i] /= total;
      }
    }
    return base + StrictMath.log(total);
  }

  private void add(double logLikelihood, int size, double variance) {
    if (logLikelihood < -50 && total > 0) {
      return;
    }
    double weight = StrictMath.exp(Math.max(-600, Math.min(600, logLikelihood)));
    total += weight;
    sizes[size] += weight;
    for (int p = 0; p < size; p++) {
      mean[support[p]] += weight * h[p];
      for (int q = 0; q < size; q++) {
        moments[support[p] * rank + support[q]] +=
            weight * (h[p] * h[q] + variance * inverse[p][q]);
      }
    }
  }

  /** Borders the inverse Gram matrix with endmember k, and returns the Schur complement. */
  private double include(int k, int size) {
    double[] column = inverse[size];
    double pivot = gram[k * rank + k];
    for (int p = 0; p < size; p++) {
      column[p] = 0;
      for (int q = 0; q < size; q++) {
        column[p] += inverse[p][q] * gram[k * rank + support[q]];
      }
      pivot -= column[p] * gram[k * rank + support[p]];
    }
    pivot = Math.max(pivot, RIDGE);
    for (int p = 0; p < size; p++) {
      for (int q = 0; q < size; q++) {
        inverse[p][q] += column[p] * column[q] / pivot;
      }
    }
    for (int p = 0; p < size; p++) {
      column[p] /= -pivot;
      inverse[p][size] = column[p];
    }
    column[size] = 1 / pivot;
    support[size] = k;
    return pivot;
  }

  /** Drops member {@code gone} from the least-squares solution and its inverse Gram matrix. */
  private void exclude(int gone, int size) {
    for (int p = 0; p < size; p++) {
      double factor = p == gone ? 0 : inverse[p][gone] / inverse[gone][gone];
      h[p] -= factor * h[gone];
      for (int q = 0; q < size; q++) {
        inverse[p][q] -= factor * inverse[gone][q];
      }
      inverse[p][p] = Math.max(1, inverse[p][p]); // As it is for unit endmembers, but for rounding.
    }
    int last = size - 1;
    System.arraycopy(inverse[last], 0, inverse[gone], 0, size);
    for (int p = 0; p < size; p++) {
      inverse[p][gone] = inverse[p][last];
    }
    h[gone] = h[last];
    support[gone] = support[last];
  }
}
