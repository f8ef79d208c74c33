package nmfunmix.sim;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;

/** Families of made-up spectra, as functions of the wavelength in nanometres. */
public enum Materials {
  /** Emission peaks with a steep blue side, a shoulder and a red tail, seen from 420 to 740 nm. */
  DYES("Dye", 420, 740) {
    @Override
    DoubleUnaryOperator draw(double place, RandomGenerator random) {
      double peak = 420 + 300 * place;
      double blue = random.nextDouble(9, 18);
      double red = blue * random.nextDouble(1.2, 1.9);
      double shoulderAt = peak + random.nextDouble(32, 55);
      double shoulder = random.nextDouble(0.08, 0.35);
      return nm ->
          bump(nm, peak, blue, red) + shoulder * bump(nm, shoulderAt, 1.2 * blue, 1.7 * red);
    }
  },
  /** A sloping continuum with an iron edge and absorption features, from 400 to 2500 nm. */
  MINERALS("Mineral", 400, 2500) {
    @Override
    DoubleUnaryOperator draw(double place, RandomGenerator random) {
      double albedo = random.nextDouble(0.35, 0.9);
      double slope = random.nextDouble(-0.45, 0.45);
      double edgeAt = random.nextDouble(380, 760);
      double edgeWidth = random.nextDouble(20, 130);
      double edgeDepth = random.nextDouble(0.2, 0.9);
      DoubleUnaryOperator absorbance = dip(500 + 1900 * place, 90, 260, random);
      for (int feature = random.nextInt(2, 6); feature > 0; feature--) {
        DoubleUnaryOperator others = absorbance;
        DoubleUnaryOperator narrow = dip(random.nextDouble(1300, 2450), 14, 60, random);
        absorbance = nm -> others.applyAsDouble(nm) + narrow.applyAsDouble(nm);
      }
      DoubleUnaryOperator features = absorbance;
      return nm ->
          albedo
              * (1 - edgeDepth / (1 + Math.exp((nm - edgeAt) / edgeWidth)))
              * Math.exp(slope * (nm - 1450) / 1050 - features.applyAsDouble(nm));
    }
  };

  private static final int STEPS_PER_BAND = 16;

  final String noun;
  private final double from;
  private final double to;

  Materials(String noun, double from, double to) {
    this.noun = noun;
    this.from = from;
    this.to = to;
  }

  /** A spectrum whose main feature lies at {@code place}, from 0 to 1, along the range. */
  abstract DoubleUnaryOperator draw(double place, RandomGenerator random);

  /** A peak three times as wide as a dye's, under all the bands. */
  DoubleUnaryOperator autofluorescence(RandomGenerator random) {
    double range = to - from;
    double peak = from + range * random.nextDouble(0.15, 0.4);
    double width = range * random.nextDouble(0.11, 0.18);
    return nm -> bump(nm, peak, width, 2.2 * width);
  }

  /** Bands of equal width that fill the range, centred on hundredths of a nanometre. */
  Bands bands(int count) {
    return Bands.of(
        IntStream.range(0, count)
            .mapToDouble(b -> Math.rint(100 * (from + (to - from) * (b + 0.5) / count)) / 100)
            .toArray(),
        BandUnit.NANOMETRE);
  }

  /** The mean over each band. Dyes sum to 1, so that their maps alone set their brightness. */
  double[] onBands(DoubleUnaryOperator spectrum, int count) {
    double[] values = new double[count];
    int steps = count * STEPS_PER_BAND;
    for (int step = 0; step < steps; step++) {
      values[step / STEPS_PER_BAND] +=
          spectrum.applyAsDouble(from + (to - from) * (step + 0.5) / steps);
    }
    double scale = this == DYES ? Arrays.stream(values).sum() : STEPS_PER_BAND;
    return Arrays.stream(values).map(value -> value / scale).toArray();
  }

  private static DoubleUnaryOperator dip(
      double centre, double narrowest, double widest, RandomGenerator random) {
    double width = random.nextDouble(narrowest, widest);
    double depth = random.nextDouble(0.15, 0.7);
    return nm -> depth * bump(nm, centre, width, 1.3 * width);
  }

  private static double bump(double nm, double centre, double below, double above) {
    double distance = (nm - centre) / (nm < centre ? below : above);
    return Math.exp(-distance * distance / 2);
  }
}
