package nmfunmix.factor.minvol;

import java.util.List;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;

/**
 * The options of minimum-volume NMF, from which either {@link MinVol} or {@link KlMinVol} is made.
 */
public final class MinVolOptions {
  private static final Option<Integer> MODEL =
      Option.of(
              "model",
              "Model (1, 2 or 3)",
              "What sums to 1: 1, the abundances of each pixel; 2, each map; 3, each spectrum.",
              ValueType.whole(1, 3))
          .byDefault(3);
  private static final Option<Double> LAMBDA =
      Option.number(
              "lambda",
              "Weight of the volume",
              "Higher pulls the spectra closer together. It is relative to the misfit.",
              0,
              Double.POSITIVE_INFINITY)
          .byDefault(Weight.DEFAULT.relative());
  private static final Option<Double> TARGET_ERROR =
      Option.number(
          "target-error",
          "Or tune it to this error",
          "Tunes the weight until the relative error is this, such as 0.05; 0 for no tuning.",
          0,
          1);
  private static final Option<Volume> VOLUME =
      Option.of(
          "volume",
          "Measure of volume",
          "How the spread of the spectra is measured.",
          ValueType.choice(
              Volume.class,
              "logdet=Log-determinant",
              "det=Determinant",
              "frobenius=Frobenius norm",
              "nuclear=Nuclear norm",
              "schatten=Smooth Schatten-p norm"));
  private static final Option<Double> DELTA =
      Option.number(
              "delta",
              "Allowance for similar spectra",
              "Keeps the volume finite where spectra are alike. It is a share of their squared length.",
              0,
              Double.POSITIVE_INFINITY)
          .byDefault(MinVol.DEFAULT.delta())
          .onlyWith(VOLUME.key(), List.of("logdet", "det", "schatten"));
  private static final Option<Double> EXPONENT =
      Option.number("exponent", "Power in the volume", "The exponent p of the Schatten norm.", 0, 2)
          .byDefault(MinVol.DEFAULT.p())
          .onlyWith(VOLUME.key(), List.of("schatten"));
  private static final Option<String> LOSS =
      Option.of(
          "loss",
          "Misfit",
          "How the misfit is measured: squares, or kl for photon counts.",
          ValueType.choice("squares=Least squares", "kl=Kullback-Leibler (photon counts)"));

  public static final ModelType TYPE =
      new ModelType(
          "minvol",
          "Minimum volume (no pure pixels needed)",
          List.of(MODEL, LAMBDA, TARGET_ERROR, VOLUME, DELTA, EXPONENT, LOSS),
          MinVolOptions::model);

  private MinVolOptions() {}

  private static Model model(OptionValues values) {
    MinVol model =
        new MinVol(
            List.of(Constraint.PIXEL_SUMS, Constraint.MAP_SUMS, Constraint.SPECTRUM_SUMS)
                .get(values.get(MODEL) - 1),
            values.get(VOLUME),
            new Weight(values.get(LAMBDA), values.get(TARGET_ERROR)),
            values.get(DELTA),
            values.get(EXPONENT));
    return values.get(LOSS).equals("kl") ? new KlMinVol(model) : model;
  }
}
