package nmfunmix.job;

import ij.ImagePlus;
import ij.gui.Roi;
import java.util.List;
import java.util.Optional;
import nmfunmix.Progress;

/** What a front end lends to a job: its progress display, and the things that it has open. */
public interface Host extends Progress {
  /** Stands for the input image's own selection. */
  String SELECTION = "selection";

  /** Stands for all the ROIs of the ROI Manager. */
  String MANAGER = "manager";

  /** No display and nothing open. */
  Host NONE = (stage, fraction) -> {};

  /** The ROI Manager's ROIs. */
  default List<Roi> rois() {
    return List.of();
  }

  /** The open image with this title. */
  default Optional<ImagePlus> image(String title) {
    return Optional.empty();
  }
}
