package nmfunmix.unmix.prepare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Workers;
import org.junit.jupiter.api.Test;

class BandStatisticsTest {
  private static final int PIXELS = 10_000;
  private static final double NEVER = Double.POSITIVE_INFINITY;

  /** Five bands of exponential variates of mean 1, of which the largest is about 11, mapped. */
  private static float[][] samples(DoubleUnaryOperator detector) {
    Random random = new Random(4);
    float[][] values = new float[5][PIXELS];
    for (float[] band : values) {
      for (int i = 0; i < PIXELS; i++) {
        band[i] = (float) detector.applyAsDouble(random.nextExponential());
      }
    }
    return values;
  }

  private static ArrayCube cube(float[][] values) {
    return new ArrayCube(Grid.of(100, 100), Bands.numbered(values.length), values);
  }

  private static double level(float[][] values) {
    return BandStatistics.of(cube(values), Workers.SERIAL).saturation();
  }

  @Test
  void countsEachBandsFiniteSamplesAndTheirRange() {
    float[][] values = samples(x -> Math.min(3, 1 + x));
    values[0][9_999] = -4;
    values[0][5] = 8;
    values[1][600] = Float.POSITIVE_INFINITY;
    values[1][601] = Float.NaN;
    values[1][602] = 0;
    Arrays.fill(values[2], 0);
    Arrays.fill(values[3], Float.NaN);
    Arrays.fill(values[4], 2);

    BandStatistics census = BandStatistics.of(cube(values), Workers.SERIAL);

    assertThat(census.min()).containsExactly(-4, 0, 0, NEVER, 2);
    assertThat(census.max()).containsExactly(8, 3, 0, -NEVER, 2);
    assertThat(census.finite()).containsExactly(PIXELS, PIXELS - 2, PIXELS, 0, PIXELS);
  }

  @Test
  void findsClippingAtAnyLevel() {
    assertThat(level(samples(x -> Math.min(4095, 100 + 40 * Math.rint(30 * x))))).isEqualTo(4095);
    assertThat(level(samples(x -> Math.min(255, Math.rint(40 * x))))).isEqualTo(255);
    assertThat(level(samples(x -> Math.min(7e-9, 1e-9 * x)))).isEqualTo(7e-9f);
  }

  @Test
  void oneSampleAtTheLimitOfTwelveBitsIsClipped() {
    float[][] values = samples(x -> Math.rint(200 * x));
    values[2][77] = 4095;

    assertThat(level(values)).isEqualTo(4095);
  }

  @Test
  void unclippedBinaryAndLabelImagesAreNotClipped() {
    assertThat(level(samples(x -> Math.rint(3 * x)))).isEqualTo(NEVER);
    assertThat(level(samples(x -> x > 1 ? 255 : 0))).isEqualTo(NEVER);
    assertThat(level(samples(x -> Math.min(4, Math.rint(3 * x))))).isEqualTo(NEVER);
    assertThat(level(samples(x -> 1 + Math.rint(1000 * x) % 20))).isEqualTo(NEVER);
  }

  @Test
  void normalisedImagesAreNotClipped() {
    for (float top : new float[] {1, 100, 255, 4095}) {
      float[][] eachBand = samples(x -> x);
      for (float[] band : eachBand) {
        float largest = band[Ranking.largest(band)];
        for (int i = 0; i < PIXELS; i++) {
          band[i] = band[i] / largest * top;
        }
      }
      assertThat(level(eachBand)).isEqualTo(NEVER);

      float[][] eachPixel = samples(x -> x / (1 + x) * top);
      for (int i = 0; i < PIXELS; i++) {
        eachPixel[i % 5][i] = top;
      }
      assertThat(level(eachPixel)).isEqualTo(NEVER);
    }
  }

  @Test
  void fractionsWithSomePurePixelsAreNotClipped() {
    float[][] fractions = samples(x -> x / (1 + x) / 5);
    for (int i = 0; i < 300; i++) {
      fractions[i % 5][i] = 1;
    }
    assertThat(level(fractions)).isEqualTo(NEVER);
  }

  @Test
  void aPatchOfOneExactSpectrumIsNotClipped() {
    float[][] values = samples(x -> x / (1 + x));
    for (int b = 0; b < 5; b++) {
      Arrays.fill(values[b], 0, 500, 0.3f * (b + 1));
    }

    assertThat(level(values)).isEqualTo(NEVER);
  }
}
