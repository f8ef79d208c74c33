package nmfunmix.factor.shaped;

import nmfunmix.factor.Factors;
import nmfunmix.factor.separable.Spa;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/** Peak detection: a start for unimodal NMF, from spectra that may each hold several peaks. */
final class Peaks {
  private Peaks() {}

  /**
   * Cuts every spectrum into single peaks, and keeps as many as there are spectra: the strongest,
   * then the one that adds most to it, and so on.
   */
  static DMatrixRMaj strongest(Factors mixed) {
    int rank = mixed.w().numCols;
    Tiles spectra = Tiles.of(Matrices.transpose(mixed.w()));
    DMatrixRMaj energies = Products.gram(mixed.h(), Workers.SERIAL);
    Tiles peaks = new Tiles(spectra.columns(), rank * rank);
    float[] peak = new float[spectra.columns()];
    for (int k = 0; k < rank; k++) {
      float[] rest = spectra.row(k);
      Kernels.scale((float) Math.sqrt(energies.get(k, k)), rest, rest.length, rest);
      for (int p = 0; p < rank; p++) {
        takeHighest(rest, peak);
        for (int band = 0; band < peak.length; band++) {
          peaks.set(band, k * rank + p, peak[band]);
        }
      }
    }
    DMatrixRMaj w = peaks.select(Spa.select(peaks, rank, Workers.SERIAL)).toMatrix();
    Matrices.normaliseColumns(w);
    return w;
  }

  /** Bell curves spread evenly over the bands: a start that owes nothing to the data. */
  static DMatrixRMaj even(int bands, int rank) {
    DMatrixRMaj w = new DMatrixRMaj(bands, rank);
    for (int band = 0; band < bands; band++) {
      for (int k = 0; k < rank; k++) {
        double distance = (band + 0.5) * rank / bands - (k + 0.5);
        w.set(band, k, Math.exp(-Math.min(30, 2 * distance * distance)));
      }
    }
    return w;
  }

  /** Moves the largest unimodal curve under the highest point out of {@code rest}. */
  private static void takeHighest(float[] rest, float[] peak) {
    int top = Ranking.largest(rest);
    peak[top] = rest[top];
    for (int i = top - 1; i >= 0; i--) {
      peak[i] = Math.min(rest[i], peak[i + 1]);
    }
    for (int i = top + 1; i < rest.length; i++) {
      peak[i] = Math.min(rest[i], peak[i - 1]);
    }
    Kernels.addScaled(-1, peak, rest.length, rest);
  }
}
