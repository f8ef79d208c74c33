package nmfunmix.factor.archetypal;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Endmembers, and the nonnegative mixture of them that comes closest to each pixel of a cloud.
 *
 * @param w dimensions × rank, with columns of length 1
 * @param held how many leading columns of w never move
 * @param h rank × pixels
 */
record Cone(PixelDirections cloud, DMatrixRMaj w, int held, Tiles h) {
  /**
   * The power of the volume in the {@link #cost}. It settles near ties in favour of distinct
   * materials over shades of one. From 0.35 on, outliers begin to win.
   */
  private static final double VOLUME_POWER = 0.2;

  /** Angles below this, in radians, are the rounding of floats. */
  private static final double ROUNDING = 1e-6;

  static Cone of(PixelDirections cloud, DMatrixRMaj w, int held) {
    return new Cone(cloud, w, held, Nnls.solve(cloud.directions(), w, Workers.SERIAL));
  }

  /** The sine of the angle from each pixel to the cone. */
  float[] misfits() {
    float[] misfits = Products.residualSquares(cloud.directions(), w, h, Workers.SERIAL);
    for (int i = 0; i < misfits.length; i++) {
      misfits[i] = (float) Math.sqrt(misfits[i]);
    }
    return misfits;
  }

  /** Σ mass · misfit. It is not squared, so that a few odd pixels cannot claim an endmember. */
  double misfit() {
    float[] misfits = misfits();
    double sum = 0;
    for (int i = 0; i < misfits.length; i++) {
      sum += cloud.mass()[i] * (misfits[i] + ROUNDING);
    }
    return sum;
  }

  /** What the choice of endmembers minimises: misfit / volume^0.2. */
  double cost() {
    return misfit() / Math.pow(volume(Matrices.inner(w, w)), VOLUME_POWER);
  }

  /** √det(WᵀW), kept above zero. */
  static double volume(DMatrixRMaj gram) {
    DMatrixRMaj regular = gram.copy();
    for (int k = 0; k < gram.numRows; k++) {
      regular.add(k, k, ROUNDING * ROUNDING);
    }
    return Math.sqrt(Math.abs(CommonOps_DDRM.det(regular)));
  }

  /** Rank × pixels: trust · (the endmember's fraction of the pixel)^power. */
  Tiles purities(int power) {
    Tiles purities = new Tiles(h.rows(), h.columns());
    float[] totals = new float[Tiles.WIDTH];
    for (int t = 0; t < h.count(); t++) {
      int width = h.width(t);
      Arrays.fill(totals, Float.MIN_NORMAL);
      for (float[] row : h.tile(t)) {
        Kernels.addScaled(1, row, width, totals);
      }
      for (int k = 0; k < h.rows(); k++) {
        float[] row = h.tile(t)[k];
        float[] out = purities.tile(t)[k];
        for (int i = 0; i < width; i++) {
          out[i] = cloud.trust()[t * Tiles.WIDTH + i] * raised(row[i] / totals[i], power);
        }
      }
    }
    return purities;
  }

  /** The cone after {@code steps} times moving each endmember to the mean of its purest pixels. */
  Cone settled(int power, int steps) {
    Cone cone = this;
    for (int step = 0; step < steps; step++) {
      DMatrixRMaj means = cloud.sums(cone.purities(power));
      double[] lengths = Matrices.normaliseColumns(means);
      for (int k = 0; k < lengths.length; k++) {
        if (k < held || lengths[k] == 0) {
          Matrices.setColumn(means, k, Matrices.column(cone.w, k));
        }
      }
      cone = of(cloud, means, held);
    }
    return cone;
  }

  private static float raised(float fraction, int power) {
    if (fraction < 0.05f) {
      return 0; // Its power would be lost in the sum, and slow where it is subnormal.
    }
    float result = 1;
    float square = fraction;
    for (int bits = power; bits > 0; bits >>= 1) {
      result *= (bits & 1) == 1 ? square : 1;
      square *= bits > 1 ? square : 1;
    }
    return result;
  }
}
