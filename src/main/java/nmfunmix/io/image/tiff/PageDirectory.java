package nmfunmix.io.image.tiff;

import com.twelvemonkeys.imageio.metadata.tiff.Rational;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Unreadable;

/** What the several kinds of TIFF do alike with their pages. */
final class PageDirectory {
  /** The bits of the subfile type that mark a thumbnail, an overview or a transparency mask. */
  private static final int NOT_DATA = 0b101;

  private PageDirectory() {}

  /** The pages that hold data. */
  static List<Page> of(List<Fields> directories) {
    List<Page> pages =
        directories.stream()
            .filter(fields -> (fields.number(TIFF.TAG_SUBFILE_TYPE, 0) & NOT_DATA) == 0)
            .map(Page::of)
            .toList();
    if (pages.isEmpty()) {
      throw Unreadable.damaged("it holds only thumbnails");
    }
    return pages;
  }

  /** The pages that a description declares. A large file lists the first; the rest follow it. */
  static List<Page> completed(List<Page> listed, long declared) {
    if (declared == listed.size()) {
      return listed;
    }
    Page first = listed.get(0);
    if (declared < 1 || listed.size() > 1 || !first.isRaw()) {
      throw Unreadable.damaged("it declares " + declared + " pages but has " + listed.size());
    }
    first.requireWhole();
    long length = IntStream.range(0, first.offsets().length).mapToLong(first::decodedBytes).sum();
    first.fields().file().require(first.offsets()[0], (long) ((double) length * (double) declared));
    return LongStream.range(0, Shape.of(1, 1, 1, declared, 1).planes())
        .mapToObj(
            i -> first.at(Arrays.stream(first.offsets()).map(at -> at + i * length).toArray()))
        .toList();
  }

  /** The inverse of a resolution field; 1 without one. */
  static double pixelSize(Page page, int tag) {
    // Dividing the fraction's own terms keeps a size such as 0.1 exact.
    return page.fields().value(tag) instanceof Rational resolution
        ? (double) resolution.denominator() / resolution.numerator()
        : 1;
  }
}
