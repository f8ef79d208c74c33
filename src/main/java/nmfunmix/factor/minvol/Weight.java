package nmfunmix.factor.minvol;

import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import nmfunmix.UsageException;
import nmfunmix.factor.Convergence;

/**
 * How λ, the weight of the volume, is set.
 *
 * @param relative λ as a multiple of the misfit, so that cleaner data is trusted more
 * @param targetError if above zero, λ is instead tuned until ‖X − W H‖ / ‖X‖ is this, or as near as
 *     the data allows
 */
public record Weight(double relative, double targetError) {
  /** Between what dim images want (0.1) and what bright ones with few bands want (0.3). */
  public static final Weight DEFAULT = relative(0.15);

  private static final int MOST_ROUNDS = 20;

  /** With fewer bands than this beyond the rank, the fit absorbs much of the noise. */
  private static final double ENOUGH_SPARE = 24;

  /** The target is met when the error is within this share of it. */
  private static final double NEAR = 0.01;

  /** A relative error below this is rounding. */
  private static final double EXACT = 1e-5;

  /** The most that λ changes in a round; the factors must be able to follow. */
  private static final double STRIDE = 4;

  /** The last λ, and how its descent ended. */
  record Tuned(double lambda, Convergence outcome) {}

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
   * @param spare bands beyond the rank
   * @param misfit the data term of the loss, for the factors as they stand
   * @param error ‖X − W H‖ / ‖X‖ for them
   * @param descent minimises for a given λ
   */
  Tuned tune(
      int spare, DoubleSupplier misfit, DoubleSupplier error, DoubleFunction<Convergence> descent) {
    if (targetError == 0) {
      return toMisfit(spare, misfit, descent);
    }
    double slack = targetError / Math.max(error.getAsDouble(), EXACT);
    return from(relative * misfit.getAsDouble() * Math.max(1, slack * slack), error, descent);
  }

  /**
   * Without pure pixels the start fits badly, so λ follows the misfit down to the noise. With no
   * spare bands any noise can be fitted, and the start's misfit is all there is to go by.
   */
  private Tuned toMisfit(int spare, DoubleSupplier misfit, DoubleFunction<Convergence> descent) {
    double assumed = misfit.getAsDouble();
    Convergence outcome = descent.apply(relative * assumed);
    for (int round = 1; round < MOST_ROUNDS && spare > 0; round++) {
      double reached = misfit.getAsDouble() * Math.max(1, ENOUGH_SPARE / spare);
      if (!(reached < assumed / 2)) {
        break;
      }
      assumed = Math.max(reached, assumed / STRIDE);
      outcome = descent.apply(relative * assumed).after(outcome);
    }
    return new Tuned(relative * assumed, outcome);
  }

  /**
   * Descends with the given λ, and then tunes it if there is a target. The error grows with λ, so
   * it steps towards the target, more finely after each overshoot.
   */
  Tuned from(double first, DoubleSupplier error, DoubleFunction<Convergence> descent) {
    double lambda = first;
    double step = 0;
    Convergence outcome = descent.apply(lambda);
    for (int round = 1; round < MOST_ROUNDS && targetError > 0; round++) {
      double gap = targetError - error.getAsDouble();
      if (Math.abs(gap) <= NEAR * targetError) {
        break;
      }
      step = step == 0 ? Math.copySign(Math.log(STRIDE), gap) : step * gap < 0 ? -step / 2 : step;
      lambda *= Math.exp(step);
      outcome = descent.apply(lambda).after(outcome);
    }
    return new Tuned(lambda, outcome);
  }
}
