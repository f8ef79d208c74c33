package nmfunmix.io.image;

import java.nio.file.Path;
import java.util.Locale;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.io.image.tiff.TiffFile;
import nmfunmix.linalg.Workers;
import org.jspecify.annotations.Nullable;

/** Opens image files as cubes. Close each cube after use. */
public final class ImageFiles {
  private ImageFiles() {}

  /** The file's first image. */
  public static Cube open(Path file, Axis axis) {
    return open(file, axis, 0);
  }

  /** One image of a file that holds several, counted from 0. */
  public static Cube open(Path file, Axis axis, int series) {
    return open(file, new ReadOptions(axis, series, null, Workers.SERIAL));
  }

  /** The image that the options choose. */
  public static Cube open(Path file, ReadOptions options) {
    return Unreadable.naming(
        file, () -> new TiffFile(file).open(options.series(), options.axis(), options.workers()));
  }

  /** How many images the file holds. */
  public static int seriesCount(Path file) {
    return seriesCount(file, null);
  }

  /** How many images the file holds, with Bio-Formats from a Fiji folder if it needs that. */
  public static int seriesCount(Path file, @Nullable Path fiji) {
    return Unreadable.naming(file, () -> new TiffFile(file).seriesCount());
  }

  /** Whether a folder's listing should count this file as an image. */
  public static boolean isImage(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).matches(".*\\.tiff?");
  }
}
