package nmfunmix.batch;

import ij.ImagePlus;
import ij.gui.Roi;
import java.util.List;
import java.util.Optional;
import nmfunmix.job.Host;

/** The host, with progress counted in files. */
record BatchProgress(Host host, String name, int index, int count) implements Host {
  @Override
  public void report(String stage, double fraction) {
    host.report(
        "File " + (index + 1) + " of " + count + ", " + name + ": " + stage,
        (double) index / count);
  }

  @Override
  public boolean cancelled() {
    return host.cancelled();
  }

  @Override
  public List<Roi> rois() {
    return host.rois();
  }

  @Override
  public Optional<ImagePlus> image(String title) {
    return host.image(title);
  }
}
