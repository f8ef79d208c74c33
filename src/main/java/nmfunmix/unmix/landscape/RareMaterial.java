package nmfunmix.unmix.landscape;

import java.util.Arrays;
import java.util.List;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.library.SpectralAngle;
import org.ejml.data.DMatrixRMaj;

/** Looks among an image's most unusual pixels for a material that the endmembers leave out. */
final class RareMaterial {
  /** Fewer pixels than this may be a fault of the detector. */
  private static final int FEWEST = 3;

  /** It is this many times further from the endmembers than 99% of the pixels are. */
  private static final double APART = 2.5;

  private RareMaterial() {}

  /** Pixels that are far from every mixture of the spectra and close to each other; or none. */
  static List<Site> find(List<Site> unusual, List<Site> sample, double[][] spectra) {
    if (unusual.size() < FEWEST) {
      return List.of();
    }
    float[] usual = misfits(sample, spectra);
    Arrays.sort(usual);
    double least = APART * usual[(int) (0.99 * (usual.length - 1))];
    float[] misfits = misfits(unusual, spectra);
    for (int i : Ranking.largest(misfits, misfits.length)) {
      if (misfits[i] <= least) {
        break;
      }
      double[] worst = unusual.get(i).spectrum();
      List<Site> alike =
          unusual.stream()
              .filter(site -> SpectralAngle.degrees(site.spectrum(), worst) < 0.7 * misfits[i])
              .map(site -> new Site(site.pixel(), site.spectrum(), 0)) // Small, so all border.
              .toList();
      if (alike.size() >= FEWEST) {
        return alike;
      }
    }
    return List.of();
  }

  /** The angle, in degrees, from each site to the nearest mixture. */
  private static float[] misfits(List<Site> sites, double[][] spectra) {
    Tiles x = Site.columns(sites);
    DMatrixRMaj w = Matrices.transpose(new DMatrixRMaj(spectra));
    float[] squares = Products.columnSquares(x, Workers.SERIAL);
    float[] misfits =
        Products.residualSquares(x, w, Nnls.solve(x, w, Workers.SERIAL), Workers.SERIAL);
    for (int i = 0; i < misfits.length; i++) {
      double sine = Math.sqrt(Math.min(1, misfits[i] / squares[i]));
      misfits[i] = (float) Math.toDegrees(Math.asin(sine));
    }
    return misfits;
  }
}
