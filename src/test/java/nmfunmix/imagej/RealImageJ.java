package nmfunmix.imagej;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import ij.Executer;
import ij.IJ;
import ij.ImageJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Plot;
import ij.macro.Interpreter;
import ij.plugin.frame.PlugInFrame;
import ij.text.TextWindow;
import java.awt.Dialog;
import java.awt.Frame;
import java.awt.GraphicsEnvironment;
import java.awt.Window;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Runs each test in real ImageJ, whose menu comes from the packaged plugin, and tidies up. */
final class RealImageJ implements BeforeEachCallback, AfterEachCallback {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  @Override
  public void beforeEach(ExtensionContext context) {
    assumeDisplay();
    if (IJ.getInstance() == null) {
      System.setProperty("plugins.dir", Path.of("").toAbsolutePath().toString());
      new ImageJ(ImageJ.EMBEDDED).setLocation(0, 0);
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (IJ.getInstance() == null) {
      return;
    }
    Arrays.stream(Window.getWindows()).filter(Dialog.class::isInstance).forEach(Window::dispose);
    Interpreter.batchMode = false;
    for (ImagePlus image : ImageJHost.images()) {
      image.changes = false;
      image.close();
    }
    for (Frame frame : WindowManager.getNonImageWindows()) {
      if (frame instanceof TextWindow text) {
        text.close(false);
      } else if (frame instanceof PlugInFrame tool) {
        tool.close();
      }
    }
  }

  static void assumeDisplay() {
    assumeFalse(GraphicsEnvironment.isHeadless(), "Skipped: there is no display. Use .ci/run.");
  }

  /** Chooses a menu command, which ImageJ runs on a thread of its own. */
  static CompletableFuture<Void> choose(String label) {
    return CompletableFuture.runAsync(new Executer(label), task -> new Thread(task, label).start());
  }

  /** Runs a macro to its end, and returns the Log. */
  static String macro(String code) {
    return macro(code, "");
  }

  static String macro(String code, String argument) {
    finish(
        CompletableFuture.runAsync(
            () -> IJ.runMacro(code, argument), task -> new Thread(task, "Test_Macro$").start()));
    return log();
  }

  static void finish(CompletableFuture<Void> command) {
    command.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
  }

  static String log() {
    return Objects.toString(IJ.getLog(), "");
  }

  static List<String> titles() {
    return List.of(WindowManager.getImageTitles());
  }

  static ImagePlus image(String title) {
    return Objects.requireNonNull(
        WindowManager.getImage(title), () -> title + " in " + titles() + log());
  }

  static Plot plot(String title) {
    return (Plot) image(title).getProperty(Plot.PROPERTY_KEY);
  }

  static Dialog dialog(String title) {
    return await(
        "the dialog " + title,
        () ->
            Arrays.stream(Window.getWindows())
                .filter(window -> window.isShowing() && window instanceof Dialog)
                .map(Dialog.class::cast)
                .filter(dialog -> dialog.getTitle().equals(title))
                .findFirst());
  }

  static <T> T await(String what, Supplier<Optional<T>> look) {
    long end = System.nanoTime() + PATIENCE.toNanos();
    while (System.nanoTime() < end) {
      Optional<T> found = Swing.onEventThread(look);
      if (found.isPresent()) {
        return found.get();
      }
      IJ.wait(10);
    }
    throw new AssertionError("Waited in vain for " + what + ". The Log has: " + log());
  }
}
