package nmfunmix.job;

import ij.ImagePlus;
import ij.gui.Roi;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
import nmfunmix.option.ValueType;

/** Opens what a job's options name, and keeps track of it. */
public final class Inputs implements AutoCloseable {
  private final Host host;
  private final Workers workers;
  private final List<Cube> opened = new ArrayList<>();
  private final List<Path> files = new ArrayList<>();

  public Inputs(Host host, int threads) {
    this.host = host;
    workers = new Workers(threads, host);
  }

  public Workers workers() {
    return workers;
  }

  /** Opens the source of an {@link InputImage}. */
  Cube cube(Object source, ReadOptions how) {
    if (source instanceof Cube cube) {
      return cube;
    }
    if (source instanceof RandomAccessibleInterval<?> interval) {
      return Cubes.of(interval, how.axis());
    }
    Optional<ImagePlus> shown =
        source instanceof ImagePlus image ? Optional.of(image) : titled(source.toString());
    return keep(
        shown.isPresent()
            ? ImageStacks.cube(shown.get(), how.axis(), workers)
            : ImageFiles.open(file(source), how));
  }

  /** The regions that a value of an {@link ValueType#REGIONS} option names; at least one. */
  public List<Region> regions(String name, Object image, Grid grid) {
    List<Roi> rois = rois(name, image);
    if (!rois.isEmpty()) {
      return rois.stream().map(roi -> RoiFiles.region(roi, grid)).toList();
    }
    return titled(name)
        .map(mask -> List.of(RoiFiles.mask(keep(ImageStacks.cube(mask, Axis.C)), name, grid)))
        .orElseGet(() -> RoiFiles.read(file(name), grid));
  }

  /** All that the value names, as one region; none if it is empty. */
  Optional<Region> union(String name, Object image, Grid grid) {
    return name.isEmpty()
        ? Optional.empty()
        : regions(name, image, grid).stream()
            .map(Region::pixels)
            .reduce(LongPredicate::or)
            .map(pixels -> new Region(name, pixels));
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
  public Spectra spectra(Path source) {
    return SpectraFiles.read(
        file(Files.isDirectory(source) ? source.resolve(RunFile.ENDMEMBERS) : source));
  }

  /** Notes a cube to close along with the inputs. */
  public Cube keep(Cube cube) {
    opened.add(cube);
    return cube;
  }

  /** The files that were read, which results must not replace. */
  List<Path> files() {
    return List.copyOf(files);
  }

  /** Hands the open cubes to the caller, who must close them. */
  public List<Cube> release() {
    List<Cube> cubes = List.copyOf(opened);
    opened.clear();
    return cubes;
  }

  @Override
  public void close() {
    release().forEach(Cube::close);
  }

  private Optional<ImagePlus> titled(String title) {
    return new File(title).exists() ? Optional.empty() : host.image(title);
  }

  private Path file(Object source) {
    Path path = Path.of(source.toString());
    files.addAll(ImageFiles.partsOf(path));
    return path;
  }
}
