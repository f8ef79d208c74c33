package nmfunmix.factor;

import java.util.List;
import java.util.function.Function;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;

/**
 * A kind of {@link Model} as users choose it.
 *
 * @param name the value of the option "method"
 * @param label for a dialog
 * @param options its own; one that several types list is shared
 * @param factory makes the model from their values
 */
public record ModelType(
    String name, String label, List<Option<?>> options, Function<OptionValues, Model> factory) {
  /** The type of a model without options. */
  public static ModelType of(String name, String label, Model model) {
    return new ModelType(name, label, List.of(), values -> model);
  }
}
