package nmfunmix.job;

import nmfunmix.cube.Grid;
import nmfunmix.io.image.EnviWriter;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;

/** The format in which a job saves its images. */
record ImageFormat(String name) {
  static final Option<String> OPTION =
      Option.of(
              "format",
              "Save images as",
              "The format of the saved images.",
              ValueType.choice("tiff", "envi"))
          .in(Option.Group.OUTPUTS);

  static ImageFormat of(OptionValues values) {
    return new ImageFormat(values.get(OPTION));
  }

  /** That of the file by which an image is opened. */
  String extension() {
    return isEnvi() ? ".hdr" : ".tif";
  }

  boolean isEnvi() {
    return name.equals("envi");
  }

  /** Refuses, before any long work, an image whose maps this format cannot hold. */
  void check(Grid grid) {
    if (isEnvi()) {
      EnviWriter.requireFlat(grid);
    }
  }
}
