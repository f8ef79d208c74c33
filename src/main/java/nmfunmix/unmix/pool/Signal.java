package nmfunmix.unmix.pool;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.factor.likelihood.Dense;
import nmfunmix.factor.likelihood.Space;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Orthobasis;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * The strongest directions of a whitened sample.
 *
 * @param axes [direction][band], orthonormal, strongest first
 * @param strengths the mean square along each axis, in units of the noise variance
 * @param floor the greatest strength that noise alone would have
 */
public record Signal(Whitening whitening, double[][] axes, double[] strengths, double floor) {
  /** Noise reaches (1 + √(bands / n))² by Marchenko and Pastur, and a little more by chance. */
  private static final double MARGIN = 1.05;

  /** Overlapping boxes and photon noise reach further: up to 1.9 times on simulated scenes. */
  private static final double UNEVEN_MARGIN = 2;

  /** What the axes leave may show the noise model to be this much too low; more is signal. */
  private static final double HIGHEST_LEVEL = 2;

  /** A direction this many times above the floor leaves a gap to those below it. */
  private static final double GAP = 5;

  /** The same without photon noise: reflectance spectra are often nearly dependent. */
  private static final double REFLECTANCE_GAP = 40;

  /** Subspace iteration is inexact for directions weaker than this. */
  private static final double CLEAR = 6;

  /** Up to this many bands, the exact way is then affordable. */
  private static final int EXACT_BANDS = 300;

  /** Below this share of the strongest direction, a direction is rounding error. */
  private static final double ROUNDING = 2e-7;

  /** The {@code rank} strongest directions of the boxes. */
  public static Signal of(List<Box> boxes, NoiseModel noise, int rank, Workers workers) {
    Whitening whitening = new Whitening(boxes, noise);
    double[] weights = whitening.weights(boxes);
    Tiles columns = whitening.columns(boxes, weights);
    Subspace subspace = Subspace.leading(columns, rank, workers);
    double unit =
        IntStream.range(0, weights.length)
            .mapToDouble(i -> weights[i] * weights[i] * whitening.variance(boxes.get(i)))
            .sum();
    if (subspace.energies()[subspace.energies().length - 1] < CLEAR * unit
        && columns.rows() <= EXACT_BANDS) {
      subspace = Subspace.ofGram(Products.gram(columns, workers), rank);
    }
    double[] strengths = Dense.scaled(subspace.energies(), 1 / unit);
    int spare = columns.rows() - strengths.length;
    double left = Products.squaredNorm(columns, workers) / unit - Arrays.stream(strengths).sum();
    double level = spare > 2 ? Math.min(HIGHEST_LEVEL, Math.max(0, left) / spare) : 1;
    double sites = boxes.stream().mapToLong(Box::pixel).distinct().count();
    boolean even = noise.gain() == 0 && boxes.stream().allMatch(box -> box.side() == 1);
    double edge =
        (even ? MARGIN : UNEVEN_MARGIN)
            * level
            * Math.pow(1 + Math.sqrt(columns.rows() / sites), 2);
    double[][] axes = Matrices.transpose(subspace.basis()).get2DData();
    return new Signal(whitening, axes, strengths, Math.max(edge, ROUNDING * strengths[0]));
  }

  /** How many directions stand above the noise; at least one. */
  public int supported() {
    return (int) Math.max(1, Arrays.stream(strengths).filter(s -> s > floor).count());
  }

  /**
   * How many directions may hold signal. Where the strengths sink gradually into the noise, as for
   * many similar spectra, the next ones are likely to be real too; after a gap they are not.
   */
  public int plausible() {
    int supported = supported();
    double gap = whitening.gain() > 0 ? GAP : REFLECTANCE_GAP;
    return strengths[supported - 1] > gap * floor || supported == 1 ? supported : strengths.length;
  }

  /** A nonnegative spectrum that follows axis {@code k}, or one band if there are fewer axes. */
  public double[] remainder(int k) {
    double[] scales = whitening.scales();
    double[] spectrum = new double[scales.length];
    Arrays.setAll(
        spectrum, b -> scales[b] * (k < axes.length ? axes[k][b] : b == k % scales.length ? 1 : 0));
    return Dense.clipped(spectrum);
  }

  /** The span of the first axes, turned so that the first coordinate follows the summed signal. */
  public Space space(int rank) {
    double[] scales = whitening.scales();
    double[][] leading = Arrays.copyOf(axes, rank);
    Orthobasis turned = new Orthobasis(scales.length, 1e-9);
    turned.add(Dense.combine(Dense.times(leading, scales), leading));
    for (int k = rank - 1; k >= 0; k--) {
      turned.add(leading[k]);
    }
    double[][] basis = new double[rank][scales.length];
    double[][] projector = new double[rank][scales.length];
    for (int k = 0; k < rank; k++) {
      double[] axis = turned.vector(k);
      Arrays.setAll(basis[k], b -> axis[b] * scales[b]);
      Arrays.setAll(projector[k], b -> axis[b] / scales[b]);
    }
    return new Space(basis, projector, projector, whitening.gain(), whitening.readVariance());
  }
}
