package nmfunmix.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Roi;
import ij.plugin.frame.RoiManager;
import java.awt.GraphicsEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import nmfunmix.job.Host;

/** ImageJ as one job sees it: the progress bar, the Esc key, and what the user has open. */
final class ImageJHost implements Host, AutoCloseable {
  private volatile boolean cancelled;

  ImageJHost() {
    IJ.resetEscape();
  }

  @Override
  public void report(String stage, double fraction) {
    IJ.showStatus(stage + " (Esc cancels)");
    IJ.showProgress(fraction);
  }

  /** Stays true, though ImageJ forgets the key whenever another command starts. */
  @Override
  public boolean cancelled() {
    if (IJ.escapePressed()) {
      cancelled = true;
    }
    return cancelled;
  }

  @Override
  public List<Roi> rois() {
    return managedRois();
  }

  @Override
  public Optional<ImagePlus> image(String title) {
    return Optional.ofNullable(WindowManager.getImage(title));
  }

  @Override
  public void close() {
    IJ.showProgress(1.0);
    IJ.showStatus("");
  }

  /** Without a display every call to the ROI Manager throws. */
  static List<Roi> managedRois() {
    RoiManager manager = GraphicsEnvironment.isHeadless() ? null : RoiManager.getInstance2();
    return manager == null ? List.of() : List.of(manager.getRoisAsArray());
  }

  /** The open images, those that batch mode hides too. */
  static List<ImagePlus> images() {
    List<ImagePlus> images = new ArrayList<>();
    int[] ids = WindowManager.getIDList();
    for (int id : ids == null ? new int[0] : ids) {
      ImagePlus image = WindowManager.getImage(id);
      if (image != null) {
        images.add(image);
      }
    }
    return images;
  }
}
