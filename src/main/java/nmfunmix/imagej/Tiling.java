package nmfunmix.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.GUI;
import ij.gui.ImageCanvas;
import ij.gui.ImageWindow;
import ij.gui.PlotWindow;
import java.awt.Dimension;
import java.awt.EventQueue;
import java.awt.Rectangle;
import java.awt.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays a job's windows side by side: images in one row; plots, tables and the Log beneath. */
final class Tiling {
  /** On a large screen, windows larger than this only spread the eye. */
  private static final Dimension LARGEST = new Dimension(1800, 1100);

  private static final int GAP = 4;

  private Tiling() {}

  static void arrange(@Nullable ImagePlus source, List<ImagePlus> images, List<Window> others) {
    List<Window> top = new ArrayList<>();
    if (source != null && source.getWindow() != null) {
      top.add(source.getWindow());
    }
    images.stream().map(ImagePlus::getWindow).filter(window -> window != null).forEach(top::add);
    List<Window> bottom = new ArrayList<>(others);
    bottom.sort((a, b) -> weight(b) - weight(a));
    Window log = WindowManager.getWindow("Log");
    if (log != null) {
      bottom.add(log);
    }
    Swing.onEventThread(
        () -> {
          place(top, row(0));
          place(bottom, row(1));
          return bottom;
        });
  }

  /** Puts one more plot where the tables and the Log are, so that it hides no image. */
  static void placeExtra(@Nullable Window plot) {
    if (plot != null && !Caller.isMacro()) {
      Rectangle cell = row(1);
      cell.x += cell.width * 3 / 5;
      cell.width = cell.width * 2 / 5;
      EventQueue.invokeLater(() -> fit(plot, cell));
    }
  }

  /** The upper or lower half of the screen, less ImageJ's toolbar if that is near the top. */
  private static Rectangle row(int index) {
    Rectangle area = GUI.getMaxWindowBounds(IJ.getInstance());
    Rectangle toolbar = IJ.getInstance().getBounds();
    int covered = toolbar.y + toolbar.height + GAP - area.y;
    if (covered > 0 && covered < area.height / 3) {
      area.y += covered;
      area.height -= covered;
    }
    area.width = Math.min(area.width, Swing.scaled(LARGEST.width));
    area.height = Math.min(area.height, Swing.scaled(LARGEST.height)) / 2;
    area.y += index * area.height;
    return area;
  }

  private static void place(List<Window> windows, Rectangle row) {
    int total = Math.max(weight(null) * 3, windows.stream().mapToInt(Tiling::weight).sum());
    int x = row.x;
    for (Window window : windows) {
      int width = row.width * weight(window) / total;
      fit(window, new Rectangle(x, row.y, width - GAP, row.height - GAP));
      x += width;
    }
  }

  /** Tables can be narrow; plots need room for a legend, and the Log for sentences. */
  private static int weight(@Nullable Window window) {
    return window instanceof PlotWindow || window == WindowManager.getWindow("Log") ? 2 : 1;
  }

  private static void fit(Window window, Rectangle cell) {
    if (window instanceof ImageWindow frame && !(window instanceof PlotWindow)) {
      zoom(frame, cell);
      frame.setLocation(cell.x, cell.y);
    } else {
      window.setBounds(cell);
      window.validate();
    }
    window.toFront();
  }

  private static void zoom(ImageWindow window, Rectangle cell) {
    ImageCanvas canvas = window.getCanvas();
    ImagePlus image = window.getImagePlus();
    if (canvas != null && image != null) {
      int frameHeight = window.getHeight() - canvas.getHeight();
      double zoom =
          Math.min(
              (cell.width - 4.0 * ImageWindow.HGAP) / image.getWidth(),
              (double) (cell.height - frameHeight) / image.getHeight());
      canvas.setSourceRect(new Rectangle(image.getWidth(), image.getHeight()));
      canvas.setMagnification(zoom);
      canvas.setSize((int) (zoom * image.getWidth()), (int) (zoom * image.getHeight()));
      window.pack();
    }
  }
}
