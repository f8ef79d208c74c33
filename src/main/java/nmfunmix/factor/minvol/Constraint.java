package nmfunmix.factor.minvol;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;

/**
 * What keeps W from shrinking to nothing while H grows: the three models of Gillis, <i>Nonnegative
 * Matrix Factorization</i>, section 4.3.3.
 */
public enum Constraint {
  /** Model (1): the abundances of a pixel sum to at most 1, so that it may also be dark. */
  PIXEL_SUMS,
  /** Model (2): every abundance map has the same sum. */
  MAP_SUMS,
  /** Model (3): every spectrum sums to 1. It treats rare and common materials alike. */
  SPECTRUM_SUMS;

  /** Moves scale between each spectrum and its map so that the constraint about holds. */
  void balance(Tiles wt, Tiles h) {
    double[] factors = new double[h.rows()];
    for (int k = 0; k < factors.length; k++) {
      float[] map = h.row(k);
      factors[k] =
          switch (this) {
            case PIXEL_SUMS -> map[Ranking.largest(map)];
            case MAP_SUMS -> Kernels.sum(map, map.length) / map.length;
            case SPECTRUM_SUMS -> 1 / Kernels.sum(wt.row(k), wt.columns());
          };
    }
    double usual = Arrays.stream(factors).filter(Constraint::usable).average().orElse(1);
    Arrays.setAll(factors, k -> usable(factors[k]) ? factors[k] : usual);
    wt.scaleRows(factors);
    h.scaleRows(Arrays.stream(factors).map(factor -> 1 / factor).toArray());
  }

  /** Scales each nonzero row of a block to the sum {@code total}. */
  static void scaleRowsTo(double total, Tiles block) {
    double[] factors = new double[block.rows()];
    for (int k = 0; k < factors.length; k++) {
      double factor = total / Kernels.sum(block.row(k), block.columns());
      factors[k] = usable(factor) ? factor : 1;
    }
    block.scaleRows(factors);
  }

  private static boolean usable(double factor) {
    return factor > 0 && Double.isFinite(factor);
  }
}
