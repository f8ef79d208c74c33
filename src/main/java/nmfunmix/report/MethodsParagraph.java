package nmfunmix.report;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nmfunmix.Version;
import nmfunmix.cube.Bands;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.endmember.Verdict;
import nmfunmix.unmix.noise.NoiseModel;

/** What was done to an image, in the words of a paper's methods section. */
record MethodsParagraph(Result result, Map<String, String> options) {
  private static final Map<String, String> METHODS =
      Map.of(
          "auto",
          "nonnegative matrix factorization (NMF) with a model chosen from the data",
          "minvol",
          "minimum-volume nonnegative matrix factorization (NMF)",
          "separable",
          "separable (pure-pixel) nonnegative matrix factorization (NMF)",
          "onmf",
          "orthogonal nonnegative matrix factorization (NMF)",
          "nmf",
          "nonnegative matrix factorization (NMF)");

  String text() {
    return Stream.of(opening(), learning(), noise(), abundances(), fit())
        .filter(sentence -> !sentence.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private String opening() {
    Bands bands = result.endmembers().bands();
    List<String> names = result.endmembers().names();
    return "The image ("
        + bands.count()
        + " bands"
        + (bands.bad().isEmpty() ? "" : ", " + bands.bad().size() + " of them left out")
        + ") was unmixed into "
        + (names.size() == 1 ? "one component" : names.size() + " components")
        + " with NMF Unmix "
        + Version.NUMBER
        + " for ImageJ.";
  }

  private String learning() {
    long given =
        result.solution().components().stream().filter(c -> c.verdict() == Verdict.GIVEN).count();
    String method = options.getOrDefault("method", "");
    if (given == result.solution().rank() || method.isEmpty()) {
      return "The spectra were given and held fixed.";
    }
    return (given == 0 ? "The spectra" : "With " + given + " of the spectra held fixed, the others")
        + " were learnt by "
        + METHODS.getOrDefault(
            method, "nonnegative matrix factorization (NMF) with the method \"" + method + "\"")
        + ". "
        + result.solution().explanation();
  }

  /** A named method solves its own loss, in which the noise model has no part. */
  private String noise() {
    NoiseModel noise = result.solution().noise();
    double offset = Arrays.stream(noise.offset()).average().orElse(0);
    String subtracted =
        offset == 0
            ? ""
            : "An offset of "
                + HtmlTemplates.number(offset)
                + " (mean of the bands) was subtracted.";
    if (!result.solution().method().followsNoise()) {
      return subtracted;
    }
    String gaussian =
        HtmlTemplates.number(Math.sqrt(Arrays.stream(noise.readVariance()).average().orElse(0)));
    return ("The noise was modelled as "
            + (noise.gain() > 0
                ? "Poisson with a gain of "
                    + HtmlTemplates.number(noise.gain())
                    + " per photon, plus "
                : "")
            + "Gaussian with a standard deviation of "
            + gaussian
            + " (root mean square of the bands). "
            + subtracted)
        .strip();
  }

  private String abundances() {
    int limit = result.mapping().maxComponents();
    double saturation = result.solution().noise().saturation();
    double smoothing = result.mapping().smoothing();
    return (smoothing > 0
            ? "Nonnegative abundances were solved with total-variation smoothing of strength "
                + HtmlTemplates.number(smoothing)
            : "Nonnegative abundances were solved in each pixel, without smoothing")
        + (result.solution().method().followsNoise() ? ", under that noise model" : "")
        + (limit > 0 ? ", with at most " + limit + " components in a pixel" : "")
        + switch (result.mapping().scale()) {
          case INTENSITY -> ", and are stated as intensities summed over the bands.";
          case FRACTIONS -> ", and were then divided by their sum.";
          case SUM_TO_ONE -> ", and were constrained to sum to one.";
        }
        + (Double.isFinite(saturation) ? " Saturated samples were left out of the fit." : "");
  }

  private String fit() {
    return "The relative error of the fit was "
        + HtmlTemplates.percent(result.relativeError())
        + ".";
  }
}
