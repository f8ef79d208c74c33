package nmfunmix.io.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import nmfunmix.cube.Axis;
import nmfunmix.cube.CubeSource;
import nmfunmix.cube.PlanarCube;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.io.image.array.MatFile;
import nmfunmix.io.image.array.NpyFile;
import nmfunmix.io.image.array.PictureFile;
import nmfunmix.io.image.envi.EnviFile;
import nmfunmix.io.image.envi.EnviPair;
import nmfunmix.io.image.tiff.TiffFile;
import nmfunmix.linalg.Workers;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * Opens an image file, or a folder with one file per band, as a cube. The reader is chosen by the
 * file's own first bytes. Close each cube after use:
 *
 * <pre>{@code
 * try (Cube cube = ImageFiles.open(Path.of("cells.lsm"), Axis.AUTO)) { ... }
 * }</pre>
 */
public final class ImageFiles {
  private static final Set<String> EXTENSIONS =
      Set.of("tif", "tiff", "btf", "tf8", "lsm", "npy", "mat", "png", "jpg", "jpeg", "bmp", "gif");

  /** Microscopes' formats that only Bio-Formats reads, and that are one file each. */
  private static final Set<String> VENDOR_EXTENSIONS =
      Set.of("czi", "lif", "nd2", "oir", "oib", "oif", "ims", "im3", "qptiff", "vsi", "dv", "zvi");

  /** Tables open when they are named, but in a folder they are notes and spectra. */
  private static final Set<String> TABLE_EXTENSIONS = Set.of("csv", "tsv", "txt");

  /** Past this size, the 32-bit offsets of an LSM file wrap round. */
  private static final long LARGEST_LSM = 1L << 32;

  private ImageFiles() {}

  /** The file's first image. */
  public static PlanarCube open(Path file, Axis axis) {
    return open(file, axis, 0);
  }

  /** One image of a file that holds several, counted from 0. */
  public static PlanarCube open(Path file, Axis axis, int series) {
    return open(file, new ReadOptions(axis, series, null, Workers.SERIAL));
  }

  /** The image that the options choose. */
  public static PlanarCube open(Path file, ReadOptions options) {
    return Unreadable.naming(
        file,
        () -> {
          CubeSource source = source(file, options.fiji());
          int series = options.series();
          if (series < 0 || (series > 0 && series >= source.seriesCount())) {
            throw new Unreadable(
                "it holds " + source.seriesCount() + " series; choose one of them");
          }
          return source.open(series, options.axis(), options.workers());
        });
  }

  /** How many images the file holds. */
  public static int seriesCount(Path file) {
    return seriesCount(file, null);
  }

  /** How many images the file holds, with Bio-Formats from a Fiji folder if it needs that. */
  public static int seriesCount(Path file, @Nullable Path fiji) {
    return Unreadable.naming(file, () -> source(file, fiji).seriesCount());
  }

  /**
   * Whether a folder's listing should count this file as an image, going by names alone. An ENVI
   * image counts once, by its header; hidden files and spectral libraries do not count.
   */
  public static boolean isImage(Path file) {
    if (name(file).startsWith(".") || Files.isDirectory(file)) {
      return false;
    }
    if (EnviPair.isHeader(file)) {
      List<Path> data = EnviPair.candidates(file);
      // A header beside a TIFF only describes it; one with no data at all is a fault to report.
      return data.isEmpty()
          ? !Files.exists(file.resolveSibling(stem(file) + ".tif"))
          : data.stream().allMatch(ImageFiles::isCube);
    }
    return EXTENSIONS.contains(extension(file)) || VENDOR_EXTENSIONS.contains(extension(file));
  }

  /** The files that an image is made of: itself, an ENVI pair, or the bands in a folder. */
  public static List<Path> partsOf(Path file) {
    if (EnviPair.isHeader(file)) {
      return Stream.concat(Stream.of(file), EnviPair.candidates(file).stream()).toList();
    }
    String[] inside = file.toFile().list();
    if (inside != null) {
      return Stream.of(inside)
          .sorted(NaturalOrder.NAMES)
          .map(file::resolve)
          .filter(ImageFiles::isImage)
          .toList();
    }
    return EnviPair.header(file)
        .filter(header -> isCube(file))
        .map(header -> List.of(header, file))
        .orElse(List.of(file));
  }

  private static boolean isCube(Path data) {
    return !extension(data).equals("sli") && !EXTENSIONS.contains(extension(data));
  }

  /** The name without its extension, of which "a.ome.tif" and "a.img.hdr" have two. */
  public static String stem(Path file) {
    if (Files.isDirectory(file)) {
      return name(file.toAbsolutePath().normalize());
    }
    String stem = FilenameUtils.removeExtension(name(file));
    boolean twice =
        stem.toLowerCase(Locale.ROOT).endsWith(".ome")
            || (EnviPair.isHeader(file) && EnviPair.isData(stem));
    return twice ? FilenameUtils.removeExtension(stem) : stem;
  }

  private static CubeSource source(Path file, @Nullable Path fiji) throws IOException {
    if (Files.isDirectory(file)) {
      return new BandFolder(file, fiji);
    }
    String start = start(file);
    String extension = extension(file);
    // Raw samples can look like any signature, so their header comes first.
    if (EnviPair.isHeader(file)
        || (EnviPair.isData(name(file)) && EnviPair.header(file).isPresent())) {
      return new EnviFile(file);
    } else if (VENDOR_EXTENSIONS.contains(extension)
        || (extension.equals("lsm") && Files.size(file) > LARGEST_LSM)) {
      return new BioFormats(file, fiji);
    } else if (TiffFile.matches(start)) {
      return new TiffFile(file);
    } else if (NpyFile.matches(start)) {
      return new NpyFile(file);
    } else if (MatFile.matches(start)) {
      return new MatFile(file);
    } else if (PictureFile.matches(start)) {
      return PictureFile.of(file);
    } else if (TABLE_EXTENSIONS.contains(extension)) {
      return new NumberTable(file);
    } else if (EXTENSIONS.contains(extension)) {
      throw Unreadable.damaged("it does not start as a ." + extension + " file does");
    }
    boolean raw =
        EnviPair.header(file).isPresent() || (!extension.isEmpty() && EnviPair.isData(name(file)));
    return raw ? new EnviFile(file) : new BioFormats(file, fiji);
  }

  /** The first bytes of a file, one character each. */
  static String start(Path file) throws IOException {
    if (Files.size(file) == 0) {
      throw new Unreadable("it is empty; copy or export it again");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(16), ISO_8859_1);
    }
  }

  static String extension(Path file) {
    return FilenameUtils.getExtension(name(file)).toLowerCase(Locale.ROOT);
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }
}
