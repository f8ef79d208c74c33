package nmfunmix.command;

import java.io.File;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import nmfunmix.job.Host;
import nmfunmix.job.Request;
import org.jspecify.annotations.Nullable;
import org.scijava.Cancelable;
import org.scijava.ItemIO;
import org.scijava.app.StatusService;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.util.ClassUtils;

/**
 * Runs an {@link Action} for SciJava's CommandService. Inputs are named like the options, in camel
 * case, and are checked as strictly as a macro's. Outputs are images and tables, and the {@link
 * Outcome}. Progress goes to the StatusService. It stops when it is cancelled or its thread is
 * interrupted, as by {@code Future.cancel(true)}.
 */
public abstract class SciJavaCommand extends SciJavaInputs implements Command, Cancelable {
  private final Action action;
  private volatile @Nullable String cancelReason;

  @Parameter(required = false)
  private @Nullable StatusService status;

  @Parameter(type = ItemIO.OUTPUT)
  @Nullable Outcome outcome;

  SciJavaCommand(Action action) {
    this.action = action;
  }

  /** Sets the command's own outputs. */
  abstract void publish(Outcome done);

  @Override
  public final void run() {
    Map<String, String> typed = new HashMap<>();
    for (Field input : SciJavaInputs.class.getDeclaredFields()) {
      Object value = ClassUtils.getValue(input, this);
      if (value != null) {
        typed.put(
            input.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT),
            value.toString());
      }
    }
    Optional<Object> open =
        Optional.ofNullable(image)
            .filter(
                value ->
                    !(value instanceof File
                        || value instanceof Path
                        || value instanceof CharSequence));
    open.ifPresent(value -> typed.remove(Request.IMAGE.key()));
    try {
      outcome = action.run(action.request(typed, open), host());
      publish(outcome);
    } catch (CancellationException e) {
      cancel(Objects.toString(cancelReason, "Cancelled."));
    }
  }

  private Host host() {
    Thread caller = Thread.currentThread();
    return new Host() {
      @Override
      public void report(String stage, double fraction) {
        if (status != null) {
          status.showStatus((int) (100 * fraction), 100, stage);
        }
      }

      @Override
      public boolean cancelled() {
        return isCanceled() || caller.isInterrupted();
      }
    };
  }

  @Override
  public final boolean isCanceled() {
    return cancelReason != null;
  }

  @Override
  public final void cancel(@Nullable String reason) {
    cancelReason = Objects.toString(reason, "");
  }

  @Override
  public final @Nullable String getCancelReason() {
    return cancelReason;
  }
}
