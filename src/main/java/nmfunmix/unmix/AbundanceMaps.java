package nmfunmix.unmix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import nmfunmix.UnmixException;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeBuffer;
import nmfunmix.cube.Spectra;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.abundance.AbundanceEstimator;
import nmfunmix.unmix.abundance.FitSummary;
import nmfunmix.unmix.abundance.Sinks;
import nmfunmix.unmix.abundance.TileSink;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.prepare.PreparedImage;
import nmfunmix.unmix.smooth.TotalVariation;

/** Applies a solution to every pixel of an image. */
record AbundanceMaps(Solution solution, PreparedImage image, Mapping mapping, Workers workers) {
  Result solve() {
    Cube cube = image.cube();
    List<CubeBuffer> buffers = new ArrayList<>();
    try {
      CubeBuffer intensities = allocate(solution.rank(), buffers);
      CubeBuffer residual = allocate(1, buffers);
      Optional<CubeBuffer> errors =
          mapping.standardErrors()
              ? Optional.of(allocate(solution.rank(), buffers))
              : Optional.empty();
      Sinks sinks =
          new Sinks(
              asIntensities(intensities),
              residual::write,
              errors.map(this::asIntensities).orElse(TileSink.NONE));
      FitSummary fit = step().run(cube, sinks, workers);
      if (fit.solvedPixels() == 0) {
        throw new UnmixException(
            "No pixel has enough usable bands for "
                + solution.rank()
                + " components: use fewer, or check the image for saturation and NaN.");
      }
      if (mapping.smoothing() > 0) {
        Cube rough = intensities;
        intensities = allocate(solution.rank(), buffers);
        fit = smooth(rough, fit, intensities, residual);
        rough.close();
      }
      Optional<Spectra> missing = fit.missing().map(this::asSpectra);
      List<String> warnings = warnings(fit);
      buffers.clear();
      return new Result(
          solution,
          mapping,
          image.whole(),
          intensities,
          residual,
          errors.map(Cube.class::cast),
          fit,
          missing,
          warnings);
    } finally {
      buffers.forEach(Cube::close);
    }
  }

  private List<String> warnings(FitSummary fit) {
    List<String> warnings = new ArrayList<>(solution.warnings());
    if (fit.missing().isPresent()) {
      warnings.add(
          "A component seems to be missing: the residual holds a spectrum of its own, shown as"
              + " missing-spectrum, so try one more component"
              + otherRemedy()
              + ".");
    }
    long pixels = image.whole().grid().pixels();
    if (fit.solvedPixels() < pixels) {
      warnings.add(
          "The maps are NaN in "
              + (pixels - fit.solvedPixels())
              + " of "
              + pixels
              + " pixels, where too many samples are missing or saturated.");
    }
    return warnings;
  }

  /** Fills in the smoothed maps and their residual. What was left out is judged without them. */
  private FitSummary smooth(Cube rough, FitSummary fit, CubeBuffer maps, CubeBuffer residual) {
    double[][] spectra = image.subset().pick(solution.endmembers().values());
    NoiseModel noise = image.subset().pick(solution.noise());
    double[] means = Vectors.scaled(fit.totals(), 1.0 / fit.solvedPixels());

    new TotalVariation(mapping.smoothing())
        .smooth(new TotalVariation.Maps(spectra, noise, rough, means), maps::write, workers);
    Sinks sinks = new Sinks(TileSink.NONE, residual::write, TileSink.NONE);
    FitSummary after =
        AbundanceEstimator.given(spectra, noise, maps).run(image.cube(), sinks, workers);
    return new FitSummary(
        after.relativeError(),
        after.meanMisfit(),
        after.totals(),
        after.solvedPixels(),
        fit.missing());
  }

  /** What else leaves such a residual under these options. */
  private String otherRemedy() {
    if (mapping.maxComponents() > 0) {
      return ", or raise 'max-components'";
    }
    boolean kept =
        !solution.method().subtractsOffset()
            && Arrays.stream(solution.noise().offset()).allMatch(level -> level == 0);
    return kept ? " or, if the detector has an offset, set 'offset' to estimate" : "";
  }

  private CubeBuffer allocate(int bands, List<CubeBuffer> buffers) {
    CubeBuffer buffer = CubeBuffer.allocate(image.whole().grid(), Bands.numbered(bands));
    buffers.add(buffer);
    return buffer;
  }

  private AbundanceEstimator step() {
    double[] sizes = sizes();
    double[][] spectra = image.subset().pick(solution.endmembers().values());
    Arrays.setAll(spectra, k -> Vectors.scaled(spectra[k], sizes[k]));
    NoiseModel noise = image.subset().pick(solution.noise());
    Optional<float[][]> own = solution.byproducts().maps();
    if (own.isPresent()) {
      return AbundanceEstimator.given(
          spectra,
          noise,
          new ArrayCube(image.whole().grid(), Bands.numbered(spectra.length), own.get()));
    }
    return solution.method().abundances(spectra, noise, mapping.constraints());
  }

  /** The sum of each spectrum as the step takes it, since a constraint may tie down its scale. */
  private double[] sizes() {
    if (mapping.scale() == Mapping.Scale.SUM_TO_ONE) {
      return solution.units(mapping.scale());
    }
    return solution.components().stream()
        .mapToDouble(component -> solution.method().followsNoise() ? 1 : component.modelScale())
        .toArray();
  }

  private TileSink asIntensities(CubeBuffer buffer) {
    double[] sizes = sizes();
    if (Arrays.stream(sizes).allMatch(size -> size == 1)) {
      return buffer::write;
    }
    return (first, count, tile) -> {
      float[][] scaled = new float[sizes.length][count];
      for (int k = 0; k < sizes.length; k++) {
        Kernels.scale((float) sizes[k], tile[k], count, scaled[k]);
      }
      buffer.write(first, count, scaled);
    };
  }

  private Spectra asSpectra(double[] spectrum) {
    double[][] values = {Vectors.toUnitSum(image.subset().spread(spectrum))};
    return new Spectra(solution.bands(), List.of("Missing component"), values);
  }
}
