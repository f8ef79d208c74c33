package nmfunmix.io.image.tiff;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Unreadable;
import org.w3c.dom.Element;

/** An OME-TIFF: XML that says which page, of this file or of one beside it, holds each plane. */
final class OmeTiff {
  private final Path path;
  private final List<Fields> own;
  private final Element root;
  private final Map<String, List<Fields>> neighbours = new HashMap<>();

  private OmeTiff(Path path, List<Fields> own, Element root) {
    this.path = path;
    this.own = own;
    this.root = root;
  }

  static List<Unreadable.Reading<Series>> read(Path path, List<Fields> own, String xml) {
    OmeTiff file = new OmeTiff(path, own, Xml.parse(xml));
    List<Element> images = Xml.all(file.root, "Pixels");
    if (images.isEmpty()) {
      throw new Unreadable("its OME metadata is kept in another file; open that one");
    }
    return images.stream().<Unreadable.Reading<Series>>map(i -> () -> file.series(i)).toList();
  }

  private Series series(Element pixels) throws IOException {
    String order = pixels.getAttribute("DimensionOrder");
    if (!order.matches("XY(CZT|CTZ|ZCT|ZTC|TCZ|TZC)")) {
      throw Unreadable.damaged("its OME metadata gives no order of dimensions");
    }
    long[] n = "XYCZT".chars().mapToLong(c -> whole(pixels, "Size" + (char) c, 0)).toArray();
    Shape shape = Shape.of(n[0], n[1], n[2], n[3], n[4]);
    List<Element> channels = Xml.all(pixels, "Channel");
    int samples =
        channels.isEmpty() ? 1 : Math.max(1, whole(channels.get(0), "SamplesPerPixel", 1));
    Shape paged = Shape.of(1, 1, shape.channels() / samples, shape.slices(), shape.frames());
    Map<Integer, Fields> placed = place(pixels, paged, order.substring(2));
    if (placed.size() < paged.planes()) {
      throw Unreadable.damaged(
          "it declares " + paged.planes() + " planes but has " + placed.size());
    }
    List<Page> pages = new ArrayList<>();
    for (int place : paged.placesIn(order.substring(2))) {
      pages.add(Page.of(Objects.requireNonNull(placed.get(place))));
    }
    if (shape.channels() % samples != 0
        || !pages.get(0).shape().equals(new Shape(shape.width(), shape.height(), samples, 1, 1))) {
      throw Unreadable.damaged("its pages are not of the size that its OME metadata declares");
    }
    return new Series(OmeXml.describe(pixels, shape), pages, plane -> plane);
  }

  /** The page at each place in the file's order of dimensions. */
  private Map<Integer, Fields> place(Element pixels, Shape shape, String order) throws IOException {
    Map<Integer, Fields> placed = new HashMap<>();
    List<Element> runs = Xml.all(pixels, "TiffData");
    // Without a run, the pages are in order, which is also what a run without attributes means.
    for (Element run : runs.isEmpty() ? List.of(pixels) : runs) {
      List<Fields> pages = runs.isEmpty() ? own : pagesOf(run);
      int page = whole(run, "IFD", 0);
      int count = whole(run, "PlaneCount", run.hasAttribute("IFD") ? 1 : pages.size());
      long place = firstPlace(run, shape, order);
      for (int i = 0; i < count && page < pages.size() - i && place + i < shape.planes(); i++) {
        placed.put((int) place + i, pages.get(page + i));
      }
    }
    return placed;
  }

  private static long firstPlace(Element run, Shape shape, String order) {
    long place = 0;
    for (int i = order.length() - 1; i >= 0; i--) {
      char axis = order.charAt(i);
      int length = axis == 'C' ? shape.channels() : axis == 'Z' ? shape.slices() : shape.frames();
      place = place * length + whole(run, "First" + axis, 0);
    }
    return place;
  }

  private List<Fields> pagesOf(Element run) throws IOException {
    List<Element> links = Xml.all(run, "UUID");
    // The UUID and not the name tells this file, which may have been renamed.
    if (links.isEmpty()
        || links.get(0).getTextContent().strip().equals(root.getAttribute("UUID"))) {
      return own;
    }
    String name = links.get(0).getAttribute("FileName").replaceAll(".*[/\\\\]|\\p{Cntrl}", "");
    List<Fields> pages = neighbours.get(name);
    if (pages == null) {
      Path neighbour = path.resolveSibling(name);
      if (!Files.isRegularFile(neighbour)) {
        throw new Unreadable("some of its planes are in " + name + "; put that file beside it");
      }
      pages = Fields.all(Bytes.of(neighbour));
      neighbours.put(name, pages);
    }
    return pages;
  }

  private static int whole(Element element, String attribute, int absent) {
    return Math.max(0, (int) Xml.number(element, attribute, absent));
  }
}
