package nmfunmix.io.image.tiff;

import java.util.ArrayList;
import java.util.List;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.SampleDecoder;
import nmfunmix.cube.store.Store;
import nmfunmix.cube.store.Stored;
import nmfunmix.linalg.Workers;

/** The planes of some pages: in place if they are stored raw, and else decoded once to a store. */
final class PagePlanes {

  private PagePlanes() {}

  /** One plane per sample of each page in turn. */
  static Stored of(List<Page> pages, Workers workers) {
    if (pages.stream().allMatch(Page::isRaw)) {
      return inPlace(pages);
    }
    List<Chunk> chunks = new ArrayList<>();
    List<Page> moved = new ArrayList<>();
    long size = 0;
    for (Page page : pages) {
      Compression compression = Compression.of(page.fields()).orElseThrow();
      long[] stored = page.byteCounts();
      long[] targets = new long[stored.length];
      for (int i = 0; i < stored.length; i++) {

        compression.requirePossible(stored[i], (double) page.rowBytes() * page.rows(i));
        chunks.add(new Chunk(page, i, stored[i], size));
        targets[i] = size;
        size += page.decodedBytes(i);
      }
      moved.add(page.at(targets));
    }
    Store store = decoded(chunks, size, workers);
    List<Plane> planes = new ArrayList<>();
    for (Page page : moved) {
      Bytes bytes = store.bytes().in(page.fields().file().order());
      planes.addAll(page.planes(new SampleDecoder(bytes, page.type())));
    }
    return new Stored(planes, List.of(store));
  }

  private static Stored inPlace(List<Page> pages) {
    List<Plane> planes = new ArrayList<>();
    for (Page page : pages) {
      planes.addAll(page.planes(new SampleDecoder(page.fields().file(), page.type())));
    }
    return Stored.inPlace(planes);
  }

  private static Store decoded(List<Chunk> chunks, long size, Workers workers) {
    return Store.filled(
        size,
        store ->
            workers.forEach(
                chunks.size(),
                i -> {
                  workers.report("Reading", (double) i / chunks.size());
                  chunks.get(i).decode(store);
                }));
  }
}
