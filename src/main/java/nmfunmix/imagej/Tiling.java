package nmfunmix.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.GUI;
import ij.gui.ImageCanvas;
import ij.gui.ImageWindow;
import ij.gui.Plot;
import ij.gui.PlotWindow;
import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a job's windows side by side: images and tables in one row, plots and the Log beneath. */
final class Tiling {
  /** On a large screen, windows larger than this only spread the eye. */
  private static final Dimension LARGEST = new Dimension(1800, 1100);

  private static final int GAP = 4;

  private Tiling() {}

  static void arrange(@Nullable ImagePlus source, List<ImagePlus> images, List<Window> others) {
    List<Window> top = new ArrayList<>();
    List<Window> bottom = new ArrayList<>();
    Stream.concat(Stream.ofNullable(source), images.stream())
        .flatMap(image -> Stream.ofNullable(image.getWindow()))
        .forEach(top::add);
    // With no image to show, a plot takes the upper row and keeps about its full size.
    boolean plotsOnTop = top.isEmpty();
    for (Window window : others) {
      (window instanceof PlotWindow && !plotsOnTop ? bottom : top).add(window);
    }
    Stream.ofNullable(WindowManager.getWindow("Log")).forEach(bottom::add);
    Swing.onEventThread(
        () -> {
          Rectangle area = area();
          int upper = plotsOnTop ? area.height * 7 / 10 : area.height / 2;
          place(top, new Rectangle(area.x, area.y, area.width, upper));
          place(bottom, new Rectangle(area.x, area.y + upper, area.width, area.height - upper));
          return area;
        });
  }

  /** Puts one more plot at the bottom right, where it hides neither the image nor its maps. */
  static void placeExtra(@Nullable Window plot) {
    if (plot != null && !Caller.isMacro()) {
      Rectangle area = area();
      plot.setLocation(
          area.x + area.width - plot.getWidth() - GAP,
          area.y + area.height - plot.getHeight() - GAP);
    }
  }

  /** The screen, less ImageJ's toolbar if that is near the top. */
  private static Rectangle area() {
    Rectangle area = GUI.getMaxWindowBounds(IJ.getInstance());
    Rectangle toolbar = IJ.getInstance().getBounds();
    int covered = toolbar.y + toolbar.height + GAP - area.y;
    if (covered > 0 && covered < area.height / 3) {
      area.y += covered;
      area.height -= covered;
    }
    area.width = Math.min(area.width, Swing.scaled(LARGEST.width));
    area.height = Math.min(area.height, Swing.scaled(LARGEST.height));
    return area;
  }

  /** Each window may take an equal share of what is left, and at most half the row. */
  private static void place(List<Window> windows, Rectangle row) {
    int used = 0;
    for (int i = 0; i < windows.size(); i++) {
      int share = Math.min(row.width / 2, (row.width - used) / (windows.size() - i));
      Rectangle cell = new Rectangle(row.x + used, row.y, share - GAP, row.height - GAP);
      used += fit(windows.get(i), cell) + GAP;
      windows.get(i).toFront();
    }
  }

  /** Returns the width that the window will take; the window manager may not have obeyed yet. */
  private static int fit(Window window, Rectangle cell) {
    if (window instanceof PlotWindow plot) {
      // The corner that was free at the plot's full size may not be free now.
      plot.getPlot().setLegend(null, Plot.AUTO_POSITION);
    } else if (window instanceof ImageWindow frame) {
      zoom(frame, cell);
      cell.setSize(frame.getPreferredSize());
    }
    window.setBounds(cell);
    window.validate();
    return cell.width;
  }

  private static void zoom(ImageWindow window, Rectangle cell) {
    ImageCanvas canvas = window.getCanvas();
    ImagePlus image = window.getImagePlus();
    if (canvas != null && image != null) {
      int frameHeight = window.getPreferredSize().height - canvas.getPreferredSize().height;
      canvas.setSourceRect(new Rectangle(image.getWidth(), image.getHeight()));
      canvas.setMagnification(
          Math.min(
              (cell.width - 4.0 * ImageWindow.HGAP) / image.getWidth(),
              (double) (cell.height - frameHeight) / image.getHeight()));
      double zoom = canvas.getMagnification();
      canvas.setSize(
          (int) Math.ceil(zoom * image.getWidth()), (int) Math.ceil(zoom * image.getHeight()));
      canvas.invalidate();
    }
  }
}
