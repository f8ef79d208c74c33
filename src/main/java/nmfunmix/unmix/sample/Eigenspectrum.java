package nmfunmix.unmix.sample;

import java.util.Arrays;
import nmfunmix.Limits;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.MarchenkoPastur;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The eigenvalues of whitened bins, set against what noise alone would give.
 *
 * <p>Among n independent bins, noise of variance σ² in p directions has no eigenvalue above σ² (1 +
 * √(p / n))², the {@link MarchenkoPastur} edge. Eigenvalues are tested in turn, each with σ² taken
 * from those after it, so that a noise model that is off by a factor does no harm.
 *
 * @param bins what was decomposed
 * @param basis bands × directions: the eigenvectors in whitened bands, strongest first
 * @param strengths the leading eigenvalues, descending, in units of σ²
 * @param count how many of them stand above the noise; at least 1
 * @param floor the greatest strength that real noise would have
 * @param edge the same for noise that is just as modelled
 */
public record Eigenspectrum(
    Bins bins,
    Whitening whitening,
    DMatrixRMaj basis,
    double[] strengths,
    int count,
    double floor,
    double edge) {
  /**
   * Where the last eigenvalue above the noise is this many times the floor, the signal ends.
   * Empirical.
   */
  public static final double CLIFF_RATIO = 6;

  /**
   * After a {@link #gapAfter} this wide, the first directions are those of the endmembers.
   * Empirical.
   */
  public static final double MIN_CLEAR_GAP = 12;

  /** Eigenvalues are computed this many at first, and more if nearly all are signal. */
  private static final int FIRST_DIRECTIONS = 24;

  /** Allows for a noise model that is wrong in some bands, as for real detectors. Empirical. */
  private static final double EDGE_MARGIN = 1.25;

  /**
   * After a fall by {@link #FALL_RATIO} the signal has most likely ended, and the next eigenvalue
   * is the noise's largest. It stands out where a few pixels hold a band's photons. Empirical.
   */
  private static final double EDGE_MARGIN_AFTER_FALL = 2;

  private static final double FALL_RATIO = 5;

  /** Signal under this share of the noise's variance cannot be told from none. Empirical. */
  private static final double MIN_EXCESS = 0.1;

  /**
   * Variation shows as at least this many further eigenvalues, this far above the noise. Empirical.
   */
  private static final int MIN_TAIL = 3;

  /**
   * Fewer directions than this may all be signal, and then only the model tells the noise.
   * Empirical.
   */
  private static final int MIN_NOISE_DIRECTIONS = 6;

  /** Below this share of the strongest, an eigenvalue is the rounding of floats. Derived. */
  private static final double ROUNDING = 1e-11;

  static Eigenspectrum of(Bins bins, Grid grid, NoiseModel noise, Workers workers) {
    Whitening whitening = new Whitening(bins, noise);
    Whitening.Columns columns = whitening.columns(bins);
    Eigenspectrum first = of(bins, grid, whitening, columns, FIRST_DIRECTIONS, workers);
    return first.count < FIRST_DIRECTIONS - 2 || columns.x().rows() <= FIRST_DIRECTIONS
        ? first
        : of(bins, grid, whitening, columns, Limits.RANK + 2, workers);
  }

  private static Eigenspectrum of(
      Bins bins,
      Grid grid,
      Whitening whitening,
      Whitening.Columns columns,
      int directions,
      Workers workers) {
    Tiles x = columns.x();
    // A second pass in the first one's basis frees weak eigenvalues from the strong ones' rounding.
    Subspace first = Subspace.leading(x, Math.min(directions, x.columns()), workers);
    Tiles y = first.project(x, workers);
    Subspace second = Subspace.ofGram(Products.gram(y, workers), y.rows());
    double[] values = Vectors.scaled(second.energies(), 1 / columns.noise());
    double rest =
        Products.squaredError(x, first.basis(), y, workers) / columns.noise() + whitening.deficit();
    int independent = bins.independent(grid);
    for (int count = 1; ; count++) {
      double level = level(values, count + 1, rest, x);
      boolean fell =
          whitening.gain() > 0
              && count < values.length
              && values[count - 1] > FALL_RATIO * values[count];
      double edge = MarchenkoPastur.edge(x.rows() - count, independent);
      double floor =
          Math.max(
              (fell ? EDGE_MARGIN_AFTER_FALL : EDGE_MARGIN) * edge * level, ROUNDING * values[0]);
      if (count == values.length || values[count] <= floor) {
        return new Eigenspectrum(
            bins,
            whitening,
            Matrices.times(first.basis(), second.basis()),
            Vectors.scaled(values, 1 / level),
            count,
            floor / level,
            edge);
      }
    }
  }

  /** Whitened bands × directions: the first eigenvectors, or as many as there are. */
  public DMatrixRMaj axes(int directions) {
    return CommonOps_DDRM.extract(basis, 0, basis.numRows, 0, Math.min(directions, basis.numCols));
  }

  /** The same as filters, whose product with a spectrum in the image's units is its coordinate. */
  public DMatrixRMaj filters(int directions) {
    DMatrixRMaj filters = axes(directions);
    CommonOps_DDRM.divideRows(whitening.scales(), filters);
    return filters;
  }

  /** How far eigenvalue k, counted from 0, is above the noise's variance; 0 past the last. */
  public double excess(int k) {
    return k < strengths.length ? Math.max(0, strengths[k] - 1) : 0;
  }

  /** How many times further above the noise the last of the first eigenvalues is than the next. */
  public double gapAfter(int directions) {
    return directions > count
        ? 0
        : excess(directions - 1)
            / Math.max(
                directions < strengths.length ? strengths[directions] - floor : 0, MIN_EXCESS);
  }

  /**
   * Whether the eigenvalues past these fade into the noise, as those of varying materials do. The
   * next one may be a component that was left out.
   */
  public boolean variesBeyond(int directions) {
    return count >= directions + MIN_TAIL && excess(directions + 1) > MIN_TAIL && !endsInCliff();
  }

  /**
   * The next eigenvalue after these, as a share of their sum: the squared angle that they leave
   * unexplained.
   */
  public double shareBeyond(int directions) {
    return Math.max(floor, excess(directions) + 1)
        / Arrays.stream(strengths).limit(directions).sum();
  }

  /**
   * Whether the last of the first eigenvalues exceeds what noise that is just as modelled would
   * give.
   */
  public boolean hintsAt(int directions) {
    return directions <= strengths.length && strengths[directions - 1] > edge;
  }

  /** The weakest eigenvalue that counts, over the floor. */
  public double clearance() {
    return strengths[count - 1] / floor;
  }

  /**
   * Whether the eigenvalues drop sharply to the noise, as those of a mixture of a few fixed spectra
   * do. Those of varying materials fade into it.
   */
  public boolean endsInCliff() {
    return count < strengths.length && clearance() > CLIFF_RATIO;
  }

  /** The mean of the eigenvalues from {@code first} on; {@code rest} sums those past the values. */
  private static double level(double[] values, int first, double rest, Tiles x) {
    int spare = Math.min(x.rows(), x.columns()) - first;
    if (spare <= 0) {
      return 1;
    }
    double sum = rest + Arrays.stream(values).skip(first).sum();
    double mean =
        Math.max(sum / (x.rows() - first), ROUNDING * values[0] / 100) + Double.MIN_NORMAL;
    return spare >= MIN_NOISE_DIRECTIONS ? mean : Math.min(1, mean);
  }
}
