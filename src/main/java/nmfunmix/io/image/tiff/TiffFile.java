package nmfunmix.io.image.tiff;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import nmfunmix.cube.Axis;
import nmfunmix.cube.CubeSource;
import nmfunmix.cube.PlanarCube;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Stored;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.io.image.array.PictureFile;
import nmfunmix.linalg.Workers;

/** A TIFF file, read as its own fields say that it should be. */
public final class TiffFile implements CubeSource {
  private final Path path;
  private final List<Fields> directories;
  private final List<Unreadable.Reading<Series>> series;

  /** Reads the file's directories and metadata, but no pixels. */
  public TiffFile(Path path) throws IOException {
    this.path = path;
    directories = Fields.all(Bytes.of(path));
    String description = directories.get(0).text(TIFF.TAG_IMAGE_DESCRIPTION);
    if (directories.get(0).isZeiss()) {
      series = ZeissLsm.read(PageDirectory.of(directories));
    } else if (description.startsWith("ImageJ")) {
      series = List.of(() -> ImageJTiff.read(PageDirectory.of(directories)));
    } else if (description.contains("<OME") || description.contains(":OME ")) {
      series = OmeTiff.read(path, directories, description);
    } else {
      series = List.of(() -> PlainTiff.read(PageDirectory.of(directories)));
    }
  }

  /** Whether a file that starts with these characters, one for each byte, is a TIFF or BigTIFF. */
  public static boolean matches(String start) {
    return start.matches("(?s)(II[*+]\0|MM\0[*+]).*");
  }

  /** Refuses a file that lacks some of the pixels of its first image. */
  public void requireWhole() throws IOException {
    series.get(0).run().pages().forEach(Page::requireWhole);
  }

  @Override
  public int seriesCount() {
    return series.size();
  }

  @Override
  public PlanarCube open(int index, Axis asked, Workers workers) throws IOException {
    Series image = series.get(index).run();
    Shape size = image.pages().get(0).shape();
    for (Page page : image.pages()) {
      if (!page.shape().equals(size)) {
        throw new Unreadable("its pages differ in size; save the bands alone, as one stack");
      }
      page.requireWhole();
    }
    Axis axis = image.stack().bandAxis(path.toString(), asked);
    Stored stored = planes(image.pages(), workers).map(image.calibration());
    return image.stack().cube(path.toString(), axis, stored);
  }

  private Stored planes(List<Page> pages, Workers workers) throws IOException {
    if (pages.stream().allMatch(Page::isPlain)) {
      return PagePlanes.of(pages, workers);
    }
    int[] places = pages.stream().mapToInt(page -> directories.indexOf(page.fields())).toArray();
    if (!pages.stream().allMatch(Page::isPicture)) {
      Fields fields = pages.get(0).fields();
      throw new Unreadable(
          "TIFF compression %s with %s-bit samples is not supported; save it uncompressed or with LZW or deflate"
              .formatted(
                  fields.number(TIFF.TAG_COMPRESSION, 1),
                  fields.number(TIFF.TAG_BITS_PER_SAMPLE, 1)));
    }
    return PictureFile.planes(path, places, pages.get(0).shape());
  }
}
