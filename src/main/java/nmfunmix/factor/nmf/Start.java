package nmfunmix.factor.nmf;

import java.util.Arrays;
import java.util.Random;
import nmfunmix.factor.Problem;
import nmfunmix.factor.separable.Picks;
import nmfunmix.factor.separable.SmoothedSpa;
import nmfunmix.factor.separable.Spa;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.ReducedMatrix;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.option.Option;
import nmfunmix.option.ValueType;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.RandomMatrices_DDRM;

/** Where a descent starts (Gillis, <i>Nonnegative Matrix Factorization</i>, section 8.6). */
public enum Start {
  /** The purest pixels. Near the answer for spectral images, so it is quick and meaningful. */
  SEPARABLE,
  /** Averages of the purest pixels: steadier in noise and past the bands, but slow at high rank. */
  SMOOTHED,
  /** The positive or negative part of each singular vector, whichever is stronger (NNDSVD). */
  SVD,
  /** Uniform random numbers from the problem's seed. */
  RANDOM;

  public static final Option<Start> OPTION =
      Option.of(
          "start",
          "Start from",
          "Where the fit starts.",
          ValueType.choice(
              Start.class,
              "separable=The purest pixels",
              "svd=Singular vectors",
              "random=Random numbers"));

  /** A start for W: the known spectra, then new ones. Columns are nonnegative and of length 1. */
  public DMatrixRMaj endmembers(Problem problem) {
    return endmembers(problem, ReducedMatrix.of(problem.x(), problem.rank(), problem.workers()));
  }

  /** The same, for a caller that has the signal of X in at least {@code rank} dimensions. */
  public DMatrixRMaj endmembers(Problem problem, ReducedMatrix signal) {
    int bands = problem.x().rows();
    Random random = new Random(problem.seed());
    DMatrixRMaj known = problem.known().matrix(bands);
    int wanted = problem.rank() - known.numCols;
    DMatrixRMaj found =
        switch (this) {
          case SEPARABLE -> purest(problem, signal.leading(problem.rank()), known);
          case SMOOTHED -> smoothed(problem, signal, known);
          case SVD -> unlike(known, singularParts(signal.leading(problem.rank())), problem);
          case RANDOM -> RandomMatrices_DDRM.rectangle(bands, wanted, random);
        };
    DMatrixRMaj w = new DMatrixRMaj(bands, problem.rank());
    for (int k = 0; k < w.numCols; k++) {
      double[] spectrum =
          k < known.numCols
              ? Matrices.column(known, k)
              : Matrices.column(Matrices.clip(found), k - known.numCols);
      if (k >= known.numCols && !isNew(spectrum, w, k)) {
        Arrays.setAll(spectrum, band -> random.nextDouble());
      }
      Matrices.setColumn(w, k, spectrum);
    }
    Matrices.normaliseColumns(w);
    return w;
  }

  /** Zero and repeated spectra, which degenerate data gives, would never move apart. */
  private static boolean isNew(double[] spectrum, DMatrixRMaj w, int count) {
    for (int k = 0; k < count; k++) {
      if (Arrays.equals(spectrum, Matrices.column(w, k))) {
        return false;
      }
    }
    return Vectors.norm(spectrum) > 0;
  }

  private static DMatrixRMaj purest(Problem problem, ReducedMatrix signal, DMatrixRMaj known) {
    DMatrixRMaj given = Matrices.inner(signal.basis(), known);
    int[] pure = Spa.select(signal.y(), given, problem.rank() - known.numCols, problem.workers());
    return Matrices.times(signal.basis(), signal.y().select(pure).toMatrix());
  }

  private static DMatrixRMaj smoothed(Problem problem, ReducedMatrix signal, DMatrixRMaj known) {
    DMatrixRMaj given = Matrices.inner(signal.basis(), known);
    int wanted = problem.rank() - known.numCols;
    Picks picks = SmoothedSpa.select(signal.y(), given, wanted, 0, problem.workers());
    return Matrices.times(signal.basis(), picks.w());
  }

  /** The candidates that add most to the known spectra. */
  private static DMatrixRMaj unlike(DMatrixRMaj known, DMatrixRMaj candidates, Problem problem) {
    Tiles tiles = Tiles.of(candidates);
    int wanted = problem.rank() - known.numCols;
    return tiles.select(Spa.select(tiles, known, wanted, problem.workers())).toMatrix();
  }

  private static DMatrixRMaj singularParts(ReducedMatrix signal) {
    DMatrixRMaj parts = signal.basis().copy();
    for (int k = 0; k < parts.numCols; k++) {
      double[] u = Matrices.column(parts, k);
      float[] v = signal.y().row(k);
      double uPositive = Arrays.stream(u).map(value -> value > 0 ? value * value : 0).sum();
      double vPositive = 0;
      double vNegative = 0;
      for (double value : v) {
        vPositive += value > 0 ? value * value : 0;
        vNegative += value < 0 ? value * value : 0;
      }
      double sign = uPositive * vPositive >= (1 - uPositive) * vNegative ? 1 : -1;
      Matrices.setColumn(parts, k, Arrays.stream(u).map(x -> Math.max(0, sign * x)).toArray());
    }
    return parts;
  }
}
