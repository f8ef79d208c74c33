package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.List;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.noise.BandResiduals.Bin;

/**
 * Chooses how the variance depends on reading and band, by the likelihood of the contrasts under
 * each kind of noise. The simpler kind wins unless the gain is both sure and of use.
 *
 * @param kind the kind to fit, or {@link NoiseKind#AUTO}
 * @param least the least variance
 */
record NoiseModelSelection(DarkFloor floor, NoiseKind kind, double least) {
  /** The gain in log-likelihood that counts as evidence. */
  private static final double EVIDENCE = 12;

  /** A gain per value below this is a change in the noise of under 5%, and of no use. */
  private static final double USEFUL = 0.0025;

  /** Variances are compared with this share of their mean added. */
  private static final double BLUR = 0.02;

  /** See {@link NoiseFit}. */
  record Choice(NoiseModel curve, boolean commonOrigin) {}

  /** A line from an origin in each band, and its negative log-likelihood. */
  private record Transfer(double[] origin, PhotonTransferCurve line, double cost) {}

  /** {@code start} is a first estimate of each band's variance. */
  Choice choose(List<BandResiduals> contrasts, double[] start) {
    int bands = start.length;
    Bin all = BandResiduals.pool(contrasts.stream().map(BandResiduals::pooled).toList());
    double blur = least + BLUR * all.variance();
    double lowest = Arrays.stream(floor.level()).min().orElseThrow();
    Transfer common = transfer(contrasts, Vectors.filled(bands, lowest), blur);
    Transfer own = transfer(contrasts, floor.level(), blur);
    Transfer photon = floor.isPlateau() && own.cost + EVIDENCE < common.cost ? own : common;
    double hurdle = EVIDENCE + USEFUL * all.count();
    double readCost = constantCost(all, blur);
    double perBandCost =
        hurdle + bands + contrasts.stream().mapToDouble(c -> constantCost(c.pooled(), blur)).sum();
    boolean auto = kind == NoiseKind.AUTO;
    boolean grows =
        auto ? photon.cost + hurdle < Math.min(readCost, perBandCost) : kind == NoiseKind.PHOTON;
    NoiseModel curve;
    if (grows && photon.line.gain() > 0) {
      double[] atOrigin = Vectors.filled(bands, Math.max(least, photon.line.intercept()));
      curve = NoiseModel.unclipped(photon.origin, photon.line.gain(), atOrigin);
    } else if (auto ? perBandCost < readCost : kind == NoiseKind.PER_BAND) {
      curve = NoiseModel.unclipped(new double[bands], 0, perBand(contrasts, start));
    } else {
      curve = NoiseModel.uniform(bands, 0, 0, Math.max(least, all.variance()));
    }
    return new Choice(curve, common.cost + EVIDENCE < own.cost);
  }

  /** Whether variance = reading fits about as well as a constant variance for each contrast. */
  static boolean suitCounts(List<BandResiduals> contrasts) {
    List<Bin> bins = contrasts.stream().flatMap(contrast -> contrast.bins().stream()).toList();
    Bin all = BandResiduals.pool(bins);
    double blur = BLUR * all.variance();
    double constant = contrasts.stream().mapToDouble(c -> constantCost(c.pooled(), blur)).sum();
    return new PhotonTransferCurve(1, 0, 0).cost(bins, blur)
        < constant + EVIDENCE + USEFUL * all.count();
  }

  private static Transfer transfer(List<BandResiduals> contrasts, double[] origin, double blur) {
    List<Bin> bins = BandResiduals.above(contrasts, origin);
    PhotonTransferCurve line = PhotonTransferCurve.fit(bins);
    return new Transfer(origin, line, line.cost(bins, blur));
  }

  private static double constantCost(Bin bin, double blur) {
    return new PhotonTransferCurve(0, bin.variance(), 0).cost(List.of(bin), blur);
  }

  /** Scales each band's variance by how far its contrast is from what they all predict for it. */
  double[] perBand(List<BandResiduals> contrasts, double[] start) {
    double[] variance = start;
    for (int step = 0; step < 3; step++) {
      double[] next = variance.clone();
      for (BandResiduals contrast : contrasts) {
        double ratio = contrast.pooled().variance() / contrast.blend(variance);
        next[contrast.band()] = Math.max(least, ratio * variance[contrast.band()]);
      }
      variance = next;
    }
    return variance;
  }
}
