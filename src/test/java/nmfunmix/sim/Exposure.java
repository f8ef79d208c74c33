package nmfunmix.sim;

import java.util.Arrays;
import java.util.SplittableRandom;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * A cube that is computed as it is read. Every plane shows the same specimen, and each pixel's
 * noise depends on its number and the seed alone.
 *
 * @param spectra [term][band]
 * @param maps [term][pixel of a plane]
 */
record Exposure(
    Grid grid,
    Bands bands,
    double[][] spectra,
    float[][] maps,
    Detector detector,
    NoiseModel noise,
    long seed)
    implements Cube {
  private static final long SCRAMBLER = 0xD1342543DE82EF95L;

  @Override
  public void read(long first, int count, float[][] into) {
    double[] deviation = Arrays.stream(noise.readVariance()).map(Math::sqrt).toArray();
    double[] signal = new double[bands.count()];
    for (int i = 0; i < count; i++) {
      light(spectra, maps, (int) ((first + i) % grid.planePixels()), signal);
      SplittableRandom random = new SplittableRandom(seed + (first + i) * SCRAMBLER);
      for (int band = 0; band < signal.length; band++) {
        into[band][i] = detector.sample(Math.max(0, signal[band]), deviation[band], random);
      }
    }
  }

  ArrayCube inMemory() {
    int pixels = Math.toIntExact(grid.pixels());
    float[][] values = new float[bands.count()][pixels];
    read(0, pixels, values);
    return new ArrayCube(grid, bands, values);
  }

  /** Writes a pixel's noiseless spectrum into {@code signal}. */
  static void light(double[][] spectra, float[][] maps, int pixel, double[] signal) {
    Arrays.fill(signal, 0);
    for (int term = 0; term < spectra.length; term++) {
      double amount = maps[term][pixel];
      for (int band = 0; band < signal.length; band++) {
        signal[band] += amount * spectra[term][band];
      }
    }
  }
}
