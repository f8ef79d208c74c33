package nmfunmix.factor.minvol;

import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import nmfunmix.UsageException;
import nmfunmix.factor.Outcome;

/**
 * How λ, the weight of the volume, is set.
 *
 * @param relative λ as a multiple of the misfit, so that cleaner data is trusted more
 * @param targetError if above zero, λ is instead tuned until ‖X − W H‖ / ‖X‖ is this, or as near as
 *     the data allows
 */
public record Weight(double relative, double targetError) {
  public static final Weight DEFAULT = relative(0.1);

  private static final int MOST_ROUNDS = 20;

  /** The target is met when the squared error is within this share of it. */
  private static final double NEAR = 0.02;

  /** The most that λ changes in a round; the factors must be able to follow. */
  private static final double STRIDE = 4;

  public Weight {
    if (!(relative > 0 && Double.isFinite(relative))) {
      throw new UsageException("The volume's weight is " + relative + ": give a number above 0.");
    }
    if (!(targetError >= 0 && targetError < 1)) {
      throw new UsageException(
          "The target error is " + targetError + ": give a fraction, such as 0.05 for 5%.");
    }
  }

  /** λ as a multiple of the misfit. */
  public static Weight relative(double multiple) {
    return new Weight(multiple, 0);
  }

  /** λ tuned to a relative error, such as 0.05. */
  public static Weight targetError(double error) {
    return new Weight(DEFAULT.relative, error);
  }

  /**
   * Runs descents, each from where the last ended, until λ is settled.
   *
   * @param total the misfit at a relative error of 1
   * @param misfit of the factors as they stand
   * @param descent minimises for a given λ
   */
  Outcome tune(double total, DoubleSupplier misfit, DoubleFunction<Outcome> descent) {
    return targetError > 0
        ? toTarget(targetError * targetError * total, misfit, descent)
        : toMisfit(misfit, descent);
  }

  /** Without pure pixels the start fits badly, so λ follows the misfit down. */
  private Outcome toMisfit(DoubleSupplier misfit, DoubleFunction<Outcome> descent) {
    double assumed = misfit.getAsDouble();
    Outcome outcome = descent.apply(relative * assumed);
    for (int round = 1; round < MOST_ROUNDS; round++) {
      double reached = misfit.getAsDouble();
      if (!(reached < assumed / 2)) {
        break;
      }
      assumed = Math.max(reached, assumed / STRIDE);
      outcome = descent.apply(relative * assumed).after(outcome);
    }
    return outcome;
  }

  /** The misfit grows with λ: step towards the target, more finely after each overshoot. */
  private Outcome toTarget(double target, DoubleSupplier misfit, DoubleFunction<Outcome> descent) {
    double lambda = relative * Math.max(target, misfit.getAsDouble());
    double step = 0;
    Outcome outcome = descent.apply(lambda);
    for (int round = 1; round < MOST_ROUNDS; round++) {
      double gap = target - misfit.getAsDouble();
      if (Math.abs(gap) <= NEAR * target) {
        break;
      }
      step = step == 0 ? Math.copySign(Math.log(STRIDE), gap) : step * gap < 0 ? -step / 2 : step;
      lambda *= Math.exp(step);
      outcome = descent.apply(lambda).after(outcome);
    }
    return outcome;
  }
}
