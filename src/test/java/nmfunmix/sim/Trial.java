package nmfunmix.sim;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.Endmember;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.Unmixer;
import nmfunmix.unmix.noise.NoiseKind;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.noise.NoiseOptions;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.prepare.PreparedImage;
import nmfunmix.unmix.rank.RankEstimate;
import nmfunmix.unmix.sample.PixelSample;
import nmfunmix.unmix.sample.SamplingPlan;

/** An image, and the options to learn from it with. */
public record Trial(Cube cube, Options options) {
  /** Blind, at the true rank, with what the options can say of the true noise. */
  public static Trial of(Scene scene) {
    return of(scene, scene.rank(), KnownSpectra.NONE);
  }

  public static Trial of(Scene scene, int rank, KnownSpectra known) {
    Trial blind = of(scene.cube(), scene.noise(), rank);
    List<String> names = IntStream.range(0, known.count()).mapToObj(k -> "Known " + k).toList();
    Spectra spectra = new Spectra(scene.cube().bands(), names, known.spectra());
    return known.count() == 0
        ? blind
        : new Trial(
            blind.cube,
            blind.options.with(blind.options.learning().withKnown(spectra, known.fixed())));
  }

  /** On one row-major plane of the given width; the values are [band][pixel]. */
  public static Trial of(float[][] values, int width, NoiseModel noise, int rank) {
    return of(
        new ArrayCube(
            Grid.of(width, values[0].length / width), Bands.numbered(values.length), values),
        noise,
        rank);
  }

  public static Trial of(Cube cube, NoiseModel noise, int rank) {
    Options options =
        of(cube, rank)
            .options
            .withOffset(noise.offset())
            .withNoise(noise.kind())
            .withGain(noise.gain());
    return new Trial(
        cube,
        noise.kind() == NoiseKind.PER_BAND
            ? options
            : options.withReadNoise(Math.sqrt(noise.readVariance()[0])));
  }

  /** With the noise estimated, on one thread. */
  public static Trial of(Cube cube, int rank) {
    return new Trial(cube, Options.DEFAULT.withRank(rank).withThreads(1));
  }

  public Trial onThreads(int count) {
    return new Trial(cube, options.withThreads(count));
  }

  public Solution learn() {
    return new Unmixer(options).learn(cube);
  }

  public RankEstimate estimateRank() {
    return new Unmixer(options).estimateRank(cube);
  }

  public static double[][] spectra(Solution solution) {
    return solution.endmembers().values();
  }

  /** The mean angle to the truth of a blind run at the true rank. */
  public static double error(Scene scene) {
    return scene.meanAngle(spectra(of(scene).learn()));
  }

  /** The true fraction of component k in the pixel that an endmember names as its purest. */
  public static double purity(Scene scene, int k, Endmember found) {
    int pixel = found.purePixel().get(1) * scene.cube().grid().width() + found.purePixel().get(0);
    return scene.abundances()[k][pixel]
        / Arrays.stream(scene.abundances()).mapToDouble(map -> map[pixel]).sum();
  }

  /** The noise of an image as a run estimates it. */
  public static NoiseModel noise(Cube cube, NoiseOptions given, Workers workers) {
    PreparedImage image = PreparedImage.of(cube, Preparation.DEFAULT.withNoise(given), workers);
    return image.detector(PixelSample.of(image, SamplingPlan.DEFAULT, workers).noise());
  }
}
