package nmfunmix.io.image.tiff;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.Samples;
import nmfunmix.cube.store.Store;
import nmfunmix.cube.store.Stored;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.linalg.Workers;

/** The planes of some pages: in place if they are stored raw, and else decoded once to a store. */
final class PagePlanes {
  private static final int BYTES_PER_WRITE = 1 << 18;

  private record Chunk(Page page, int index, Compression compression, long stored, long target) {}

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
        chunks.add(new Chunk(page, i, compression, stored[i], size));
        targets[i] = size;
        size += page.decodedBytes(i);
      }
      moved.add(page.at(targets));
    }
    Store store = decoded(chunks, size, workers);
    List<Plane> planes = new ArrayList<>();
    for (Page page : moved) {
      Bytes bytes = store.bytes().in(page.fields().file().order());
      planes.addAll(page.planes(new Samples(bytes, page.type())));
    }
    return new Stored(planes, List.of(store));
  }

  private static Stored inPlace(List<Page> pages) {
    List<Plane> planes = new ArrayList<>();
    for (Page page : pages) {
      planes.addAll(page.planes(new Samples(page.fields().file(), page.type())));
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
                  decode(chunks.get(i), store);
                }));
  }

  private static void decode(Chunk chunk, Store store) {
    Page page = chunk.page();
    Bytes file = page.fields().file();
    long length = page.decodedBytes(chunk.index());
    long predictor =
        chunk.compression() == Compression.NONE ? 1 : page.fields().number(Tag.PREDICTOR, 1);
    long batch = Math.min(length, (BYTES_PER_WRITE / page.rowBytes() + 1) * page.rowBytes());
    if (batch > 1 << 30 || !Store.fitsHeap(batch)) {
      throw new Unreadable("a row is too large to decompress; give Java more memory");
    }
    byte[] rows = new byte[(int) batch];
    ByteBuffer stored = file.slice(page.offsets()[chunk.index()], chunk.stored());
    try (InputStream in = chunk.compression().decode(stored)) {
      for (long done = 0; done < length; done += batch) {
        int count = (int) Math.min(batch, length - done);
        if (in.readNBytes(rows, 0, count) < count) {
          throw Unreadable.damaged("a compressed strip or tile ends early");
        }
        ByteBuffer decoded = ByteBuffer.wrap(rows, 0, count).order(file.order());
        Predictor.undo(predictor, decoded, page);
        store.write(chunk.target() + done, decoded);
      }
      if (chunk.compression() == Compression.DEFLATE) {
        in.skip(page.rowBytes() * page.chunkHeight() - length + 1); // Its checksum comes last.
      }
    } catch (IOException e) {
      throw Unreadable.damaged("a strip or tile does not decompress");
    }
  }
}
