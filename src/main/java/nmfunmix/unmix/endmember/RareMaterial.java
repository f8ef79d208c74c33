package nmfunmix.unmix.endmember;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.library.SpectralAngle;
import org.ejml.data.DMatrixRMaj;

/** Looks among an image's most unusual pixels for a material that the endmembers leave out. */
final class RareMaterial {
  /** Fewer pixels than this may be a fault of the detector. */
  private static final int FEWEST = 3;

  /** It is at least this many times further from the endmembers than any pixel unlike it. */
  private static final double APART = 1.3;

  /** The same in a town, which has a whole range of odd roofs and cars. */
  private static final double APART_AMONG_ODD = 1.8;

  /** Variation alone leaves no pixel further out than about this many times the median. */
  private static final double ORDINARY = 4.5;

  /** Pixels are alike within this share of their angle to the endmembers. */
  private static final double ALIKE = 0.7;

  /** This many rare materials do not hide each other. */
  private static final int TOGETHER = 2;

  private RareMaterial() {}

  /** Pixels that are far from every mixture of the spectra and close to each other; or none. */
  static List<Site> find(List<Site> unusual, List<Site> sample, double[][] spectra) {
    Map<Long, Site> byPixel = new TreeMap<>();
    Stream.concat(sample.stream(), unusual.stream()).forEach(s -> byPixel.put(s.pixel(), s));
    List<Site> sites = List.copyOf(byPixel.values());
    float[] misfits = misfits(sites, spectra);
    double median = Quantiles.of(misfits, 0.5);
    List<Site> rare = List.of();
    for (int group = 0; group < TOGETHER; group++) {
      float furthest = misfits[Ranking.largest(misfits)];
      List<Site> alike = takeWorst(sites, misfits);
      if (rare.isEmpty() && alike.size() >= FEWEST && alike.size() < sites.size() / 100) {
        rare = alike;
      }
      if (!rare.isEmpty() && standsApart(furthest, misfits[Ranking.largest(misfits)], median)) {
        return rare;
      }
    }
    return List.of();
  }

  /** The odder the other pixels are, the wider is the gap that chance leaves between them. */
  private static boolean standsApart(double furthest, double next, double median) {
    double oddness = Math.max(1, next / (ORDINARY * median + Double.MIN_NORMAL));
    return furthest > Math.min(APART_AMONG_ODD, APART * oddness) * next;
  }

  /** The worst-fitted site and those like it, whose misfits are then set to zero. */
  private static List<Site> takeWorst(List<Site> sites, float[] misfits) {
    int worst = Ranking.largest(misfits);
    double reach = ALIKE * misfits[worst];
    List<Site> alike = new ArrayList<>();
    for (int i = 0; i < misfits.length; i++) {
      Site site = sites.get(i);
      if (misfits[i] > (1 - ALIKE) * reach
          && SpectralAngle.degrees(site.spectrum(), sites.get(worst).spectrum()) < reach) {
        alike.add(new Site(site.pixel(), site.spectrum(), 0, 1)); // A small patch is all border.
        misfits[i] = 0;
      }
    }
    return alike;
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
