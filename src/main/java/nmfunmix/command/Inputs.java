package nmfunmix.command;

import ij.ImagePlus;
import ij.gui.Roi;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import net.imglib2.RandomAccessibleInterval;
import nmfunmix.UnmixException;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Cubes;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Region;
import nmfunmix.cube.Spectra;
import nmfunmix.io.image.ImageFiles;
import nmfunmix.io.image.ImageStacks;
import nmfunmix.io.image.ReadOptions;
import nmfunmix.io.image.RoiFiles;
import nmfunmix.io.results.RunFile;
import nmfunmix.io.spectra.SpectraFiles;
import nmfunmix.linalg.Workers;
import org.jspecify.annotations.Nullable;

/** Opens what a job's options name, and keeps track of it. */
final class Inputs implements AutoCloseable {
  private final Host host;
  private final Workers workers;
  private final List<Cube> opened = new ArrayList<>();
  private final List<Path> files = new ArrayList<>();

  Inputs(Host host, int threads) {
    this.host = host;
    workers = new Workers(threads, host);
  }

  Workers workers() {
    return workers;
  }

  /**
   * An ImagePlus, a Cube, an ImgLib2 image with its bands third, a file, or an open image's title.
   */
  Cube cube(Object source, ReadOptions how) {
    if (source instanceof Cube cube) {
      return cube;
    }
    if (source instanceof RandomAccessibleInterval<?> interval) {
      return Cubes.of(interval, Math.min(2, interval.numDimensions() - 1));
    }
    ImagePlus shown = source instanceof ImagePlus image ? image : titled(source.toString());
    return keep(
        shown != null
            ? ImageStacks.cube(shown, how.axis(), workers)
            : ImageFiles.open(file(source), how));
  }

  /** The regions that a value of an {@link Option.Kind#REGIONS} option names; at least one. */
  List<Region> regions(String name, Object image, Grid grid) {
    List<Roi> rois = rois(name, image);
    if (!rois.isEmpty()) {
      return rois.stream().map(roi -> RoiFiles.region(roi, grid)).toList();
    }
    ImagePlus mask = titled(name);
    return mask != null
        ? List.of(RoiFiles.mask(keep(ImageStacks.cube(mask, Axis.C)), name, grid))
        : RoiFiles.read(file(name), grid);
  }

  /** All that the value names, as one region; null if it is empty. */
  @Nullable Region union(String name, Object image, Grid grid) {
    if (name.isEmpty()) {
      return null;
    }
    return new Region(
        name,
        regions(name, image, grid).stream()
            .map(Region::pixels)
            .reduce(LongPredicate::or)
            .orElseThrow());
  }

  /** The ROIs that the host has under this name; none if it must be a mask or a file. */
  List<Roi> rois(String name, Object image) {
    if (name.equalsIgnoreCase(Host.SELECTION)) {
      Roi selection = image instanceof ImagePlus shown ? shown.getRoi() : null;
      if (selection == null) {
        throw new UnmixException("The image has no selection: draw one, or name an ROI file.");
      }
      return List.of(selection);
    }
    if (name.equalsIgnoreCase(Host.MANAGER)) {
      if (host.rois().isEmpty()) {
        throw new UnmixException("The ROI Manager is empty: add ROIs to it, or name an ROI file.");
      }
      return host.rois();
    }
    return host.rois().stream().filter(roi -> name.equals(roi.getName())).toList();
  }

  /** A file of spectra, or a results folder's endmembers. */
  Spectra spectra(File source) {
    return SpectraFiles.read(
        file(source.isDirectory() ? new File(source, RunFile.ENDMEMBERS) : source));
  }

  /** Notes a cube to close along with the inputs. */
  Cube keep(Cube cube) {
    opened.add(cube);
    return cube;
  }

  /** The files that were read, which results must not replace. */
  List<Path> files() {
    return List.copyOf(files);
  }

  /** Hands the open cubes to the caller, who must close them. */
  List<Cube> release() {
    List<Cube> cubes = List.copyOf(opened);
    opened.clear();
    return cubes;
  }

  @Override
  public void close() {
    release().forEach(Cube::close);
  }

  private @Nullable ImagePlus titled(String title) {
    return new File(title).exists() ? null : host.image(title);
  }

  private Path file(Object source) {
    Path path = Path.of(source.toString());
    files.addAll(ImageFiles.partsOf(path));
    return path;
  }
}
