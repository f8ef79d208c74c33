package nmfunmix.command;

import java.io.File;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;

/**
 * A command with its options. Front ends {@link #set} options from text and {@link #call} it;
 * SciJava fills the same fields and runs it, and finds the result in the output {@code outcome}.
 */
public abstract class Job implements Command {
  @Parameter(
      label = "Save results in folder",
      description = "The folder for the results. It is made if it does not exist.",
      style = "directory",
      required = false,
      persist = false)
  @Nullable File out;

  @Parameter(
      label = "Replace existing results",
      description = "Replaces results that are already in that folder.",
      required = false,
      persist = false)
  boolean overwrite;

  @Parameter(
      label = "Threads",
      description = "How many processor cores to use; auto uses all. The results are the same.",
      style = "whole",
      min = "1",
      max = "1024",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  String threads = Option.AUTO;

  @Parameter(type = ItemIO.OUTPUT)
  @Nullable Outcome outcome;

  private static final ClassValue<List<Option>> DECLARED =
      new ClassValue<>() {
        @Override
        protected List<Option> computeValue(Class<?> type) {
          return declaredIn(Action.of(type).newJob());
        }
      };

  Job() {}

  /** Does the work, once the options have been checked. */
  abstract Outcome execute(Host host);

  /** The options, the main ones first. */
  public final List<Option> options() {
    return DECLARED.get(getClass());
  }

  /** The option with this key. */
  public final Option option(String key) {
    for (Option option : options()) {
      if (option.key().equals(key)) {
        return option;
      }
    }
    throw new UsageException(
        "There is no option '"
            + key
            + "' in "
            + Action.of(getClass()).title()
            + ": its Help lists the options.");
  }

  /** Sets an option from text, and refuses an unknown key or a wrong value. */
  public final void set(String key, String text) {
    option(key).set(this, text);
  }

  /** Sets the input to an ImagePlus, a Cube, a RandomAccessibleInterval or a file. */
  public final void setImage(Object image) {
    option("image").write(this, image);
  }

  /** Whether the command line needs {@code --out}, because the result is more than a message. */
  public boolean needsFolder() {
    return true;
  }

  /** The chosen method, for jobs that have one. */
  String method() {
    return "";
  }

  /** Checks the options, runs, and saves the results if {@code out} is set. */
  public final Outcome call(Host host) {
    for (Option option : options()) {
      option.validate(this);
    }
    for (Option option : options()) {
      if (!option.appliesTo(method()) && !option.isDefault(this)) {
        throw new UsageException(
            "The option '"
                + option.key()
                + "' does nothing with the method "
                + method()
                + ": leave it out, or choose "
                + String.join(" or ", option.methods())
                + ".");
      }
    }
    try {
      return execute(host);
    } catch (OutOfMemoryError e) {
      throw UnmixException.of(e);
    }
  }

  @Override
  public final void run() {
    outcome = call(Host.NONE);
  }

  /** Every option that bears on this run, with its value. */
  final Map<String, String> resolved() {
    Map<String, String> values = new LinkedHashMap<>();
    for (Option option : options()) {
      if (option.kind() != Option.Kind.IMAGE && option.appliesTo(method())) {
        values.put(option.key(), option.get(this));
      }
    }
    return values;
  }

  /** The options that repeat this job in a macro: the main choices, and all that were changed. */
  public final String macroOptions() {
    return MacroText.options(this, true);
  }

  final int threadCount() {
    return threads.equals(Option.AUTO)
        ? Runtime.getRuntime().availableProcessors()
        : Integer.parseInt(threads);
  }

  private static List<Option> declaredIn(Job untouched) {
    List<Option> options = new ArrayList<>();
    for (Class<?> type = untouched.getClass(); type != Object.class; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        Parameter declared = field.getAnnotation(Parameter.class);
        if (declared != null && declared.type() == ItemIO.INPUT) {
          options.add(new Option(field, untouched));
        }
      }
    }
    options.sort(Comparator.comparing(Option::group));
    return List.copyOf(options);
  }
}
