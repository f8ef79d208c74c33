package nmfunmix.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.ImageCanvas;
import ij.gui.Plot;
import ij.gui.PlotWindow;
import java.awt.AWTEvent;
import java.awt.EventQueue;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.event.AWTEventListener;
import java.awt.event.MouseEvent;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import nmfunmix.UnmixException;

/** A plot that follows the mouse over any unmixed image or its maps, until it is closed. */
final class Inspector implements AWTEventListener {
  private static final String TITLE = "Inspect";

  private final PlotWindow window;

  /** Reads off the event thread, since a pixel may be on disk, and keeps only the last request. */
  private final Executor reader =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(1),
          new ThreadPoolExecutor.DiscardOldestPolicy());

  private Inspector(PlotWindow window) {
    this.window = window;
  }

  /** Starts at the middle of the selection, or of the image. */
  static void open() {
    Unmixing unmixing = Unmixing.current();
    Rectangle all = new Rectangle(unmixing.grid().width(), unmixing.grid().height());
    Rectangle start = all;
    int plane = 0;
    ImagePlus image = WindowManager.getCurrentImage();
    if (image != null && unmixing.covers(image)) {
      plane = unmixing.plane(image);
      start = image.getRoi() == null ? all : image.getRoi().getBounds();
    }
    int x = Math.max(0, Math.min(all.width - 1, (int) start.getCenterX()));
    int y = Math.max(0, Math.min(all.height - 1, (int) start.getCenterY()));
    ImagePlus former = WindowManager.getImage(TITLE);
    if (former != null && former.getProperty(Plot.PROPERTY_KEY) != null) {
      former.close();
    }
    if (Presenter.showPlot(TITLE, unmixing.pixelPlot(x, y, plane)) instanceof PlotWindow window) {
      Tiling.placeExtra(window);
      Toolkit.getDefaultToolkit()
          .addAWTEventListener(new Inspector(window), AWTEvent.MOUSE_MOTION_EVENT_MASK);
      IJ.showStatus("Move the mouse over the image or its maps");
    }
  }

  static void showScatter() {
    Unmixing unmixing = Unmixing.current();
    Tiling.placeExtra(Presenter.showPlot(unmixing.stem() + " scatter", unmixing.scatterPlot()));
  }

  @Override
  public void eventDispatched(AWTEvent event) {
    if (window.isClosed()) {
      Toolkit.getDefaultToolkit().removeAWTEventListener(this);
    } else if (event instanceof MouseEvent mouse
        && mouse.getSource() instanceof ImageCanvas canvas) {
      ImagePlus image = canvas.getImage();
      int x = canvas.offScreenX(mouse.getX());
      int y = canvas.offScreenY(mouse.getY());
      if (x >= 0 && y >= 0 && x < image.getWidth() && y < image.getHeight()) {
        Unmixing.of(image)
            .filter(unmixing -> unmixing.covers(image))
            .ifPresent(unmixing -> follow(unmixing, x, y, unmixing.plane(image)));
      }
    }
  }

  private void follow(Unmixing unmixing, int x, int y, int plane) {
    reader.execute(
        () -> {
          try {
            Plot plot = unmixing.pixelPlot(x, y, plane);
            EventQueue.invokeLater(() -> draw(plot));
          } catch (UnmixException e) {
            IJ.showStatus(e.getMessage());
          }
        });
  }

  private void draw(Plot plot) {
    if (!window.isClosed()) {
      plot.useTemplate(window.getPlot(), Plot.COPY_SIZE);
      window.drawPlot(plot);
    }
  }
}
