package nmfunmix.factor.archetypal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** What the pixels around each corner of a cone say of its endmember. */
public final class Corners {
  /** A pixel is nearly pure if one fraction is above this. */
  private static final double PURE = 0.8;

  /** A pixel is well mixed if no fraction is above this. */
  private static final double MIXED = 0.7;

  /** An endmember is a main part of a pixel from this fraction on. */
  private static final double PART = 0.3;

  /**
   * Variation averages out in a mixture, so mixtures lie less far outside the cone than pure pixels
   * do. If they lie this many times as far, the corner is inside the true one.
   */
  private static final double FURTHER = 1.1;

  /** Of the pixels that are mostly of one material, at least this share lie at its corner. */
  private static final double PILE = 0.07;

  /** The ends of one material's range are up to this many times their own spread apart. */
  private static final double SHADES = 4.5;

  /** With t the place between two corners, from −1 to 1, an even spread has a mean t² of 1/3. */
  private static final double ONE_HUMP = 0.4;

  /** A pixel counts for a corner, or an edge, by its fraction to this power. */
  private static final int POWER = 6;

  private final Cone cone;
  private final int rank;
  private final double[][] fractions;
  private final double[] largest;

  /** Rank × pixels: the best mixture when negative amounts are allowed. */
  private final Tiles signed;

  /** The distance from each pixel to the cone, within the span of the endmembers. */
  private final double[] outside;

  Corners(Cone cone) {
    this.cone = cone;
    rank = cone.w().numCols;
    Tiles x = cone.cloud().directions();
    DMatrixRMaj inverse = Matrices.inverse(Matrices.inner(cone.w(), cone.w()), 1e-9);
    signed = Products.inner(CommonOps_DDRM.mult(cone.w(), inverse, null), x, Workers.SERIAL);
    float[] offSpan = Products.residualSquares(x, cone.w(), signed, Workers.SERIAL);
    float[] misfits = cone.misfits();
    fractions = new double[rank][misfits.length];
    largest = new double[misfits.length];
    outside = new double[misfits.length];
    for (int i = 0; i < misfits.length; i++) {
      outside[i] = Math.sqrt(Math.max(0, misfits[i] * misfits[i] - offSpan[i]));
      double total = Double.MIN_NORMAL;
      for (int k = 0; k < rank; k++) {
        total += cone.h().get(k, i);
      }
      for (int k = 0; k < rank; k++) {
        fractions[k][i] = cone.h().get(k, i) / total;
        largest[i] = Math.max(largest[i], fractions[k][i]);
      }
    }
  }

  /**
   * Whether endmember k adds no material: it is closer to a mixture of the others than the typical
   * pixel is to a mixture of all, or it is the lesser of two shades of one material.
   */
  public boolean isRedundant(int k) {
    DMatrixRMaj own = CommonOps_DDRM.extractColumn(cone.w(), k, null);
    Cloud alone = Cloud.of(Tiles.of(own), new float[] {1});
    DMatrixRMaj others = cone.w().copy();
    Matrices.setColumn(others, k, new double[others.numRows]);
    float[] misfits = cone.misfits();
    Arrays.sort(misfits);
    return Cone.of(alone, others, 0).misfits()[0] <= misfits[misfits.length / 2]
        || (rank > 1 && isShade(k, nearest(k)));
  }

  /**
   * The endmember of which k may hold a share: k's mixtures lie outside the cone on the side that
   * lacks it, or no pixels pile up at k. Empty if the pixels show neither.
   */
  public OptionalInt mixedWith(int k) {
    double[] own = fractions[k];
    IntPredicate mixture = i -> own[i] > PART && largest[i] < MIXED;
    if (rank > 2
        && mean(mixture, i -> outside[i])
            > FURTHER * mean(i -> largest[i] > PURE, i -> outside[i])) {
      return OptionalInt.of(least(k, j -> mean(mixture, i -> Math.min(0, signed.get(j, i)))));
    }
    boolean thin = mean(i -> own[i] > 0.5, i -> own[i] > 0.9 ? 1 : 0) < PILE;
    return rank > 1 && thin ? OptionalInt.of(nearest(k)) : OptionalInt.empty();
  }

  /** Whether the two differ by little more than they vary, and no valley parts their pixels. */
  private boolean isShade(int k, int j) {
    boolean lesser =
        j < cone.held() || Arrays.stream(fractions[k]).sum() < Arrays.stream(fractions[j]).sum();
    if (!lesser || distance(k, j) > SHADES * (spread(k) + spread(j)) / 2) {
      return false;
    }
    IntToDoubleFunction both = i -> fractions[k][i] + fractions[j][i] + Double.MIN_NORMAL;
    return weighted(
            i -> Math.pow(both.applyAsDouble(i), POWER),
            i -> Math.pow((fractions[k][i] - fractions[j][i]) / both.applyAsDouble(i), 2))
        < ONE_HUMP;
  }

  /** The mean distance from a corner to its purest pixels. */
  private double spread(int k) {
    DMatrixRMaj corner = CommonOps_DDRM.extractColumn(cone.w(), k, null);
    float[] cosines = Products.inner(corner, cone.cloud().directions(), Workers.SERIAL).row(0);
    return weighted(
        i -> cone.cloud().trust()[i] * Math.pow(fractions[k][i], POWER), i -> chord(cosines[i]));
  }

  private int nearest(int k) {
    return least(k, j -> distance(k, j));
  }

  private double distance(int k, int j) {
    return chord(Matrices.dot(Matrices.column(cone.w(), k), Matrices.column(cone.w(), j)));
  }

  private static double chord(double cosine) {
    return Math.sqrt(Math.max(0, 2 - 2 * cosine));
  }

  /** The endmember other than k with the least value. */
  private int least(int k, IntToDoubleFunction value) {
    return IntStream.range(0, rank)
        .filter(j -> j != k)
        .boxed()
        .min(Comparator.comparingDouble(value::applyAsDouble))
        .orElseThrow();
  }

  private double mean(IntPredicate chosen, IntToDoubleFunction value) {
    return weighted(i -> chosen.test(i) ? 1 : 0, value);
  }

  /** The weighted mean over the pixels; 0 if none has weight. */
  private double weighted(IntToDoubleFunction weight, IntToDoubleFunction value) {
    double sum = 0;
    double total = Double.MIN_NORMAL;
    for (int i = 0; i < largest.length; i++) {
      double share = weight.applyAsDouble(i);
      sum += share * value.applyAsDouble(i);
      total += share;
    }
    return sum / total;
  }
}
