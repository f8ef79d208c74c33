package nmfunmix.linalg;

import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.RandomMatrices_DDRM;

/** Seeded matrices for tests. */
public final class RandomMatrices {
  private RandomMatrices() {}

  /** Uniform on [0, 1]. */
  public static DMatrixRMaj uniform(int rows, int columns, Random random) {
    return RandomMatrices_DDRM.rectangle(rows, columns, random);
  }

  /** Uniform on [0, 1], except that about half of the entries are zero. */
  public static DMatrixRMaj sparse(int rows, int columns, Random random) {
    return Matrices.clip(RandomMatrices_DDRM.rectangle(rows, columns, -1, 1, random));
  }

  /** A copy with Gaussian noise added. */
  public static DMatrixRMaj noisy(DMatrixRMaj a, double sigma, Random random) {
    DMatrixRMaj noisy = a.copy();
    for (int i = 0; i < noisy.getNumElements(); i++) {
      noisy.data[i] += sigma * random.nextGaussian();
    }
    return noisy;
  }

  /** Overlapping bell curves of height 1, evenly spread over the bands, as dyes have. */
  public static DMatrixRMaj peaks(int bands, int rank, double overlap) {
    DMatrixRMaj w = new DMatrixRMaj(bands, rank);
    for (int b = 0; b < bands; b++) {
      for (int k = 0; k < rank; k++) {
        double distance = ((b + 0.5) * rank / bands - (k + 0.5)) / overlap;
        w.set(b, k, Math.exp(-distance * distance / 2));
      }
    }
    return w;
  }
}
