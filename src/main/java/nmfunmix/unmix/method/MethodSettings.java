package nmfunmix.unmix.method;

import java.util.List;
import java.util.OptionalInt;
import nmfunmix.factor.Stopping;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;

/**
 * The settings that methods have in common.
 *
 * @param whiten whether a named method weighs samples by their noise, as auto always does
 * @param pool the side of the bins of neighbours that are learnt from; empty leaves it to the
 *     method
 * @param stopping for a named method
 */
public record MethodSettings(boolean whiten, OptionalInt pool, long seed, Stopping stopping) {

  public static final Option<Boolean> WHITEN =
      Option.flag(
              "whiten",
              "Weigh by noise",
              "Makes a named method weigh each sample by its noise, as auto always does.")
          .in(Option.Group.SOLVER);
  public static final Option<OptionalInt> POOL =
      Option.of(
              "pool",
              "Pool neighbours",
              "The side of the box of pixels that are summed before learning; 1 for none. With auto, the"
                  + " method auto chooses it and other methods do not pool. Maps keep their full resolution.",
              ValueType.wholeOrAuto(1, 31))
          .in(Option.Group.SOLVER);
  public static final Option<Integer> ITERATIONS =
      Option.of(
              "iterations",
              "Most iterations",
              "The most iterations of a named method or a tensor.",
              ValueType.whole(1, ValueType.UNLIMITED))
          .byDefault(Stopping.DEFAULT.iterations())
          .in(Option.Group.SOLVER);
  public static final Option<Double> TOLERANCE =
      Option.number(
              "tolerance",
              "Tolerance",
              "A named method stops when its loss falls by less than this share.",
              0,
              1)
          .byDefault(Stopping.DEFAULT.tolerance())
          .in(Option.Group.SOLVER);
  public static final Option<Integer> SEED =
      Option.of(
              "seed",
              "Random seed",
              "Fixes every random choice.",
              ValueType.whole(0, ValueType.UNLIMITED))
          .in(Option.Group.SOLVER);

  public static final List<Option<?>> OPTIONS = List.of(WHITEN, POOL, ITERATIONS, TOLERANCE, SEED);

  public static final MethodSettings DEFAULT =
      new MethodSettings(false, OptionalInt.empty(), 0, Stopping.DEFAULT);

  /** Refuses a bin without pixels. */
  public MethodSettings {
    POOL.canonical(String.valueOf(pool.orElse(1)));
  }

  public static MethodSettings of(OptionValues values) {
    return new MethodSettings(
        values.get(WHITEN),
        values.get(POOL),
        values.get(SEED),
        new Stopping(values.get(ITERATIONS), values.get(TOLERANCE)));
  }

  /** Whether a named method learns from the sample's bins, and not from plain pixels. */
  boolean usesBins() {
    return whiten || pool.orElse(1) > 1;
  }
}
