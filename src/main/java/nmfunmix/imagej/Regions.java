package nmfunmix.imagej;

import ij.ImagePlus;
import ij.gui.Roi;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import nmfunmix.job.Host;
import org.jspecify.annotations.Nullable;

/** What a dialog offers for an option that takes regions. */
final class Regions {
  private Regions() {}

  /**
   * Nothing, the selection, the ROI Manager, each of its ROIs, and each image that fits as a mask.
   */
  static List<String> offered(@Nullable ImagePlus image) {
    Set<String> offered = new LinkedHashSet<>(List.of("", Host.SELECTION, Host.MANAGER));
    for (Roi roi : ImageJHost.managedRois()) {
      if (roi.getName() != null) {
        offered.add(roi.getName());
      }
    }
    for (ImagePlus other : ImageJHost.images()) {
      if (image != null && isMask(other, image)) {
        offered.add(other.getTitle());
      }
    }
    return List.copyOf(offered);
  }

  static String describe(String item) {
    return switch (item) {
      case "" -> "(none)";
      case Host.SELECTION -> "The image's selection";
      case Host.MANAGER -> "All of the ROI Manager";
      default -> item;
    };
  }

  private static boolean isMask(ImagePlus other, ImagePlus image) {
    return other.getID() != image.getID()
        && other.getWidth() == image.getWidth()
        && other.getHeight() == image.getHeight()
        && other.getNChannels() == 1;
  }
}
