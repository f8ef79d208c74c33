package nmfunmix.io.image.tiff;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Unreadable;

/**
 * A Zeiss LSM file. Its pages hold all channels and run by slice, frame and stage position; each
 * position or mosaic tile is a series.
 */
final class ZeissLsm {
  /** Where each value lies in the CZ_LSMINFO structure. */
  private static final int SLICES = 16;

  private static final int FRAMES = 24;
  private static final int VOXEL_SIZE = 40;
  private static final int SCAN_TYPE = 88;
  private static final int FRAME_INTERVAL = 112;
  private static final int WAVELENGTHS = 204;
  private static final int POSITIONS = 264;
  private static final int TILES = 268;

  /** The scans whose pages are x-y planes: a stack, a time series, and a time series of stacks. */
  private static final Set<Integer> PLANE_SCANS = Set.of(0, 3, 6);

  private ZeissLsm() {}

  static List<Unreadable.Reading<Series>> read(List<Page> pages) {
    Page first = pages.get(0);
    ByteBuffer info = first.fields().bytes(Tag.LSM_INFO);
    if (info.limit() < FRAME_INTERVAL + Double.BYTES) {
      throw Unreadable.damaged("its Zeiss metadata is cut short");
    }
    boolean planes = PLANE_SCANS.contains((int) info.getShort(SCAN_TYPE));
    Shape size = first.shape();
    int slices = planes ? info.getInt(SLICES) : 1;
    int frames = planes ? info.getInt(FRAMES) : pages.size();
    Shape shape = Shape.of(size.width(), size.height(), size.channels(), slices, frames);
    int each = slices * frames;
    double positions = (double) Math.max(1, optional(info, POSITIONS));
    double series = planes ? positions * (double) Math.max(1, optional(info, TILES)) : 1;
    if (series * each != pages.size()) {
      throw Unreadable.damaged(
          "it declares " + (long) (series * each) + " planes but has " + pages.size());
    }
    Optional<Bands> bands =
        bands(first.fields().file(), optional(info, WAVELENGTHS), size.channels());
    Hyperstack stack = new Hyperstack(shape, geometry(info, slices), List.of(), bands);
    return IntStream.range(0, (int) series)
        .<Unreadable.Reading<Series>>mapToObj(
            i -> () -> new Series(stack, pages.subList(i * each, (i + 1) * each), plane -> plane))
        .toList();
  }

  /** The structure has grown over the versions. */
  private static long optional(ByteBuffer info, int at) {
    return at + 4 <= Math.min(info.limit(), info.getInt(4))
        ? Integer.toUnsignedLong(info.getInt(at))
        : 0;
  }

  private static Geometry geometry(ByteBuffer info, int slices) {
    double[] micrometres = new double[3];
    Arrays.setAll(micrometres, i -> info.getDouble(VOXEL_SIZE + i * Double.BYTES) * 1e6);
    double depth = slices > 1 ? micrometres[2] : 1;
    return new Geometry(
        micrometres[0],
        micrometres[1],
        depth,
        "µm",
        info.getDouble(FRAME_INTERVAL),
        "sec",
        Map.of());
  }

  /** A count, then the two ends of each channel's window, in metres. */
  private static Optional<Bands> bands(Bytes file, long offset, int channels) {
    if (offset == 0 || file.slice(offset, 4).getInt() < channels) {
      return Optional.empty();
    }
    ByteBuffer ends = file.slice(offset + 4, 2L * Double.BYTES * channels);
    double[] centres = new double[channels];
    Arrays.setAll(centres, i -> Math.rint((ends.getDouble() + ends.getDouble()) / 2 * 1e12) / 1e3);
    return Optional.of(Bands.of(centres, BandUnit.NANOMETRE))
        .filter(
            bands -> BandLabels.tellApart(bands) && Arrays.stream(centres).allMatch(c -> c > 0));
  }
}
