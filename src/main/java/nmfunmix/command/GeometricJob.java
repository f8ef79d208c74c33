package nmfunmix.command;

import nmfunmix.factor.Model;
import nmfunmix.factor.minvol.Constraint;
import nmfunmix.factor.minvol.KlMinVol;
import nmfunmix.factor.minvol.MinVol;
import nmfunmix.factor.minvol.Volume;
import nmfunmix.factor.minvol.Weight;
import nmfunmix.factor.separable.Separable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;

/** The options of the methods that look for the corners of the data: min-vol and separable. */
abstract class GeometricJob extends MappingJob {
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
      label = "Measure of volume",
      description = "How the spread of the spectra is measured.",
      choices = {"logdet", "det", "frobenius", "nuclear", "schatten"},
      required = false,
      persist = false,
      attrs = {
        @Attr(name = Option.METHODS, value = "minvol"),
        @Attr(name = "logdet", value = "Log-determinant"),
        @Attr(name = "det", value = "Determinant"),
        @Attr(name = "frobenius", value = "Frobenius norm"),
        @Attr(name = "nuclear", value = "Nuclear norm"),
        @Attr(name = "schatten", value = "Smooth Schatten-p norm")
      })
  String volume = "logdet";

  @Parameter(
      label = "Allowance for similar spectra",
      description =
          "Keeps the volume finite where spectra are alike. It is a share of their "
              + "squared length.",
      min = "0",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "minvol"))
  double delta = MinVol.DEFAULT.delta();

  @Parameter(
      label = "Power in the volume (Schatten only)",
      description = "The exponent p of the volume schatten; other volumes do not use it.",
      min = "0",
      max = "2",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "minvol"))
  double exponent = MinVol.DEFAULT.p();

  @Parameter(
      label = "Misfit",
      description = "How the misfit is measured: squares, or kl for photon counts.",
      choices = {"squares", "kl"},
      required = false,
      persist = false,
      attrs = {
        @Attr(name = Option.METHODS, value = "minvol"),
        @Attr(name = "squares", value = "Least squares"),
        @Attr(name = "kl", value = "Kullback-Leibler (photon counts)")
      })
  String loss = "squares";

  @Parameter(
      label = "Algorithm",
      description =
          "How the pure pixels are found. smoothed averages the nearest candidates, and "
              + "so ignores hot pixels.",
      choices = {
        "smoothed",
        "spa",
        "snpa",
        "faw",
        "vca",
        "nfindr",
        "spa-spa",
        "mve-spa",
        "self-dictionary",
        "best"
      },
      required = false,
      persist = false,
      attrs = {
        @Attr(name = Option.METHODS, value = "separable"),
        @Attr(name = "smoothed", value = "Averages of pure pixels"),
        @Attr(name = "spa", value = "Successive projection (SPA)"),
        @Attr(name = "snpa", value = "Nonnegative projection (SNPA)"),
        @Attr(name = "faw", value = "Fast anchor words (FAW)"),
        @Attr(name = "vca", value = "Vertex component analysis (VCA)"),
        @Attr(name = "nfindr", value = "Largest simplex (N-FINDR)"),
        @Attr(name = "spa-spa", value = "SPA, preconditioned by SPA"),
        @Attr(name = "mve-spa", value = "SPA, preconditioned by an ellipsoid"),
        @Attr(name = "self-dictionary", value = "Self-dictionary"),
        @Attr(name = "best", value = "Whichever fits best")
      })
  String algorithm = "smoothed";

  @Parameter(
      label = "Pixels to average",
      description =
          "The most pixels that the algorithm smoothed averages for a spectrum; 0 chooses" + " it.",
      min = "0",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "separable"))
  int candidates;

  @Parameter(
      label = "Ignore brightness",
      description =
          "Scales all pixels to the same sum first, so that a dim pure pixel can be " + "chosen.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "separable"))
  boolean normalise;

  final Model minVol() {
    Constraint constraint =
        switch (model) {
          case 1 -> Constraint.PIXEL_SUMS;
          case 2 -> Constraint.MAP_SUMS;
          default -> Constraint.SPECTRUM_SUMS;
        };
    MinVol options =
        new MinVol(
            constraint,
            Option.choice(Volume.class, volume),
            new Weight(lambda, targetError),
            delta,
            exponent);
    return loss.equals("kl") ? new KlMinVol(options) : options;
  }

  final Model separable() {
    return new Separable(
        Option.choice(Separable.Algorithm.class, algorithm), candidates, normalise);
  }
}
