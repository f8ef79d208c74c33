package nmfunmix.command;

import nmfunmix.factor.Model;
import nmfunmix.factor.minvol.Constraint;
import nmfunmix.factor.minvol.MinVol;
import nmfunmix.factor.minvol.Weight;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.factor.nmf.Start;
import nmfunmix.factor.onmf.Onmf;
import nmfunmix.factor.separable.Separable;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;

/** A job with a choice of method. Each method's own options are declared and read here. */
abstract class MethodJob extends MappingJob {
  @Parameter(
      label = "Method",
      description = "How to find the spectra. auto chooses from the image, and suits most.",
      choices = {"auto", "minvol", "separable", "onmf", "nmf"},
      required = false,
      persist = false,
      attrs = {
        @Attr(name = "auto", value = "Auto (recommended)"),
        @Attr(name = "minvol", value = "Minimum volume (no pure pixels needed)"),
        @Attr(name = "separable", value = "Separable (picks pure pixels)"),
        @Attr(name = "onmf", value = "Orthogonal (one component per pixel)"),
        @Attr(name = "nmf", value = "Plain NMF (best fit)")
      })
  String method = Option.AUTO;

  @Parameter(
      label = "Number of components",
      description = "How many dyes or materials there are, known ones included; auto estimates it.",
      style = "whole",
      min = "1",
      max = "100",
      required = false,
      persist = false)
  String rank = Option.AUTO;

  @Parameter(
      label = "Start from",
      description = "Where the fit starts.",
      choices = {"separable", "svd", "random"},
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "nmf"))
  String start = "separable";

  @Parameter(
      label = "Model (1, 2 or 3)",
      description =
          "What sums to 1: 1, the abundances of each pixel; 2, each map; 3, each spectrum.",
      min = "1",
      max = "3",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "minvol"))
  int model = 3;

  @Parameter(
      label = "Weight of the volume",
      description = "Higher pulls the spectra closer together. It is relative to the misfit.",
      min = "0",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "minvol"))
  double lambda = Weight.DEFAULT.relative();

  @Parameter(
      label = "Or tune it to this error",
      description =
          "Tunes the weight until the relative error is this, such as 0.05; 0 for no " + "tuning.",
      min = "0",
      max = "1",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "minvol"))
  double targetError;

  @Parameter(
      label = "Algorithm",
      description =
          "How the pure pixels are found. smoothed averages the nearest candidates, and so "
              + "ignores hot pixels.",
      choices = {"smoothed", "spa", "snpa"},
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "separable"))
  String algorithm = "smoothed";

  @Override
  final String method() {
    return method;
  }

  /** The chosen method with its options; null for auto. */
  final @Nullable Model model() {
    return switch (method) {
      case "minvol" ->
          MinVol.DEFAULT.with(Constraint.values()[model - 1]).with(new Weight(lambda, targetError));
      case "separable" -> Separable.of(Option.choice(Separable.Algorithm.class, algorithm));
      case "onmf" -> Onmf.DEFAULT;
      case "nmf" -> new Nmf(Option.choice(Start.class, start), true);
      default -> null;
    };
  }
}
