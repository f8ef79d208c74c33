package nmfunmix.io.image.tiff;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import nmfunmix.cube.Axis;
import nmfunmix.cube.CubeSource;
import nmfunmix.cube.PlanarCube;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.linalg.Workers;

/** A TIFF file, read as its own fields say that it should be. */
public final class TiffFile implements CubeSource {
  /** The bits of the subfile type that mark a thumbnail, an overview or a transparency mask. */
  private static final int NOT_DATA = 0b101;

  private final Path path;
  private final List<Series> series;

  public TiffFile(Path path) throws IOException {
    this.path = path;
    series = List.of(ImageJTiff.read(pages(path)));
  }

  @Override
  public int seriesCount() {
    return series.size();
  }

  @Override
  public PlanarCube open(int index, Axis asked, Workers workers) {
    Series image = series.get(index);
    Page first = image.pages().get(0);
    if (image.pages().stream().anyMatch(page -> !page.shape().equals(first.shape()))) {
      throw new Unreadable("its pages differ in size; save the bands as one stack");
    }
    Axis axis = image.stack().bandAxis(path.toString(), asked);
    PagePlanes stored = PagePlanes.of(image.pages(), workers);
    List<Plane> planes =
        IntStream.range(0, image.stack().shape().planes())
            .mapToObj(i -> stored.planes().get(image.source().applyAsInt(i)))
            .map(image.calibration())
            .toList();
    return image.stack().cube(path.toString(), axis, planes, stored.stores());
  }

  static List<Page> pages(Path path) throws IOException {
    List<Page> pages =
        Directory.all(Bytes.of(path)).stream()
            .filter(fields -> (fields.number(Tag.SUBFILE_TYPE, 0) & NOT_DATA) == 0)
            .map(Page::of)
            .toList();
    if (pages.isEmpty()) {
      throw Unreadable.damaged("it holds no image");
    }
    return pages;
  }

  /**
   * The pages that a description declares. A large file lists the first, and the rest follow it.
   */
  static List<Page> completed(List<Page> listed, long declared) {
    if (declared == listed.size()) {
      return listed;
    }
    Page first = listed.get(0);
    if (declared < 1 || listed.size() > 1 || !PagePlanes.isRaw(first)) {
      throw Unreadable.damaged("it declares " + declared + " pages but has " + listed.size());
    }
    long length = IntStream.range(0, first.offsets().length).mapToLong(first::decodedBytes).sum();
    first.fields().file().require(first.offsets()[0], (long) ((double) length * (double) declared));
    return LongStream.range(0, declared)
        .mapToObj(
            i -> first.at(Arrays.stream(first.offsets()).map(at -> at + i * length).toArray()))
        .toList();
  }

  /** The inverse of a resolution field; 1 without one. */
  static double pixelSize(Page page, int tag) {
    double[] fraction = page.fields().reals(tag);
    return fraction.length == 2 && fraction[0] > 0 && fraction[1] > 0
        ? fraction[1] / fraction[0]
        : 1;
  }
}
