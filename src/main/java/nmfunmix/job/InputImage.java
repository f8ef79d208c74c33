package nmfunmix.job;

import ij.ImagePlus;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One image to work on: a whole source, or one series of a file.
 *
 * @param source an ImagePlus, a Cube, an ImgLib2 image, or the path of a file or title of an open
 *     image
 * @param subfolder where its results go within the results folder; empty for the folder itself
 */
public record InputImage(Object source, int series, String subfolder) {
  /** The subfolder of a series, counted from 0. */
  public static String subfolder(int series) {
    return "series-" + (series + 1);
  }

  /** What to call it in a title or a message. */
  public String title() {
    String name =
        source instanceof ImagePlus shown
            ? shown.getTitle()
            : path().map(path -> path.toFile().getName()).orElse("image");
    return subfolder.isEmpty() ? name : name + " " + subfolder;
  }

  Optional<Path> path() {
    return source instanceof Path path ? Optional.of(path) : Optional.empty();
  }
}
