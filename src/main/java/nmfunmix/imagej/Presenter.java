package nmfunmix.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Plot;
import ij.measure.ResultsTable;
import ij.text.TextWindow;
import java.awt.GraphicsEnvironment;
import java.awt.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import nmfunmix.command.Outcome;
import nmfunmix.job.Output;
import org.jspecify.annotations.Nullable;

/**
 * Turns outputs into windows titled "cells abundances", "cells endmembers table" and so on. The
 * newest result always has that plain title, so a macro can select it; an older one gets a number.
 */
final class Presenter {
  /** A title need not be a file's name: "dose 2.5" and "a.lif - Series 1" stay whole. */
  private static final Pattern EXTENSION = Pattern.compile("(?i)(?<=.)(\\.ome)?\\.[a-z]\\w{1,4}$");

  private static final String SOURCE_ID = Presenter.class.getName() + ".source";

  private final String subject;
  private final String stem;
  private final @Nullable ImagePlus source;
  private final List<ImagePlus> images = new ArrayList<>();
  private final List<Window> others = new ArrayList<>();

  /** By name. A file with several series repeats its outputs, and the result is the first's. */
  private final Map<String, ImagePlus> firstSeries = new HashMap<>();

  /** The subject is the title or file name of what the job read. */
  Presenter(String subject, @Nullable ImagePlus source) {
    this.source = source;
    this.subject = subject;
    stem = EXTENSION.matcher(subject).replaceFirst("");
  }

  /** The image that these maps or this plot came from, if that is still open. */
  static @Nullable ImagePlus sourceOf(@Nullable ImagePlus shown) {
    return shown != null && shown.getProperty(SOURCE_ID) instanceof Integer id
        ? WindowManager.getImage(id)
        : null;
  }

  /** Shows the outputs, and leaves the first image among them current, or else the source. */
  void show(Outcome outcome) {
    Recording.without(
        () -> {
          outcome.outputs().forEach(this::show);
          if (!Caller.isMacro()) {
            Tiling.arrange(source, images, others);
          }
          if (!images.isEmpty()) {
            IJ.selectWindow(images.get(0).getID());
          } else if (source != null && ImageJHost.images().contains(source)) {
            IJ.selectWindow(source.getID());
          }
        });
    if (outcome.unmixing().isEmpty()) {
      outcome.close();
    } else {
      // Inspect reads on. The files behind the result close once its last image has gone.
      Unmixing unmixing = new Unmixing(stem, outcome.result(), source == null ? 0 : source.getID());
      firstSeries.values().forEach(unmixing::attachTo);
    }
  }

  private void show(Output output) {
    // An opened cube is named like any opened file.
    boolean opened = output.name().equals("cube");
    String title = opened ? WindowManager.makeUniqueName(subject) : stem + " " + output.name();
    if (output instanceof Output.Image maps) {
      ImagePlus image = maps.toImagePlus(title);
      if (!maps.channels().isEmpty()) {
        noteSource(image);
      }
      show(image);
    } else if (output instanceof Output.Chart chart) {
      Plot plot = chart.plot().get();
      keep(showPlot(title, plot));
      noteSource(plot.getImagePlus());
    } else if (output instanceof Output.SpectraTable table) {
      show(title + " table", table.toResultsTable());
    } else if (output instanceof Output.Table table) {
      show(title + " table", table.toResultsTable());
    }
  }

  /** Returns the plot's window, if it has one. */
  static @Nullable Window showPlot(String title, Plot plot) {
    vacate(title);
    Window window = plot.show();
    plot.getImagePlus().setTitle(title);
    return window;
  }

  private void show(ImagePlus image) {
    firstSeries.putIfAbsent(image.getTitle(), image);
    vacate(image.getTitle());
    image.show();
    images.add(image);
  }

  private void show(String title, ResultsTable table) {
    if (!GraphicsEnvironment.isHeadless()) {
      vacate(title);
      table.show(title);
      keep(WindowManager.getWindow(title));
    }
  }

  private void noteSource(ImagePlus shown) {
    if (source != null) {
      shown.setProperty(SOURCE_ID, source.getID());
    }
  }

  private void keep(@Nullable Window window) {
    if (window != null) {
      others.add(window);
    }
  }

  private static void vacate(String title) {
    int number = 1;
    while (isTaken(title + " (" + number + ")")) {
      number++;
    }
    String numbered = title + " (" + number + ")";
    ImagePlus image = WindowManager.getImage(title);
    if (image != null) {
      image.setTitle(numbered);
    } else if (WindowManager.getWindow(title) instanceof TextWindow table) {
      table.rename(numbered);
    }
  }

  private static boolean isTaken(String title) {
    return WindowManager.getImage(title) != null || WindowManager.getWindow(title) != null;
  }
}
