package nmfunmix.imagej;

import ij.IJ;
import ij.plugin.PlugIn;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import nmfunmix.UnmixException;
import nmfunmix.command.Action;

/** What ImageJ runs for every line of {@code plugins.config}. No fault gets past it. */
public final class MenuItem implements PlugIn {
  @Override
  public void run(String item) {
    try {
      dispatch(item);
    } catch (CancellationException e) {
      Caller.stop("Cancelled");
      IJ.showStatus("NMF Unmix was cancelled");
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      Caller.fail(UnmixException.of(e).getMessage());
    }
  }

  private static void dispatch(String item) {
    switch (item) {
      case "inspect" -> Inspector.open();
      case "scatter" -> Inspector.showScatter();
      case "help" -> Help.showOverview();
      case "lambda-stack.tif", "reflectance-cube.tif" -> SampleImages.show(item);
      default -> new CommandRunner(Action.valueOf(item.toUpperCase(Locale.ROOT))).run();
    }
  }
}
