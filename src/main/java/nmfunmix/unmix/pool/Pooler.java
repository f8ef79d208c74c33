package nmfunmix.unmix.pool;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * Draws a bounded sample of sites from an image, and pools the pixels around each in boxes of
 * several sizes.
 *
 * @param sides the sides of the boxes, ascending
 */
public record Pooler(Cube cube, NoiseModel noise, int[] sides, Workers workers) {
  /** A box whose total is within this many noise deviations of zero has no spectrum to speak of. */
  private static final double DARK = 4;

  /** Boxes below this share of a bright one show the error of the offset more than the specimen. */
  private static final double DIM = 0.03;

  /** Boxes within this many pixels of each other on a row are read together. */
  private static final int SPAN = 256;

  /** The lattice is made at most this many times denser at a time. */
  private static final double DENSER = 16;

  /**
   * The boxes that hold signal, at about {@code sites} places spread evenly over the part of the
   * image that is neither dark nor left out, in the order of their pixels.
   */
  public List<Box> sample(int sites, long seed) {
    List<Box> whole = bright(sites, seed);
    if (finest(whole) >= sites / 10) {
      return whole;
    }
    List<Box> mended = new Pooler(new Mended(cube), noise, sides, workers).bright(sites, seed);
    return finest(mended) > 4 * finest(whole) ? mended : whole;
  }

  private long finest(List<Box> boxes) {
    return boxes.stream().filter(box -> box.side() == sides[0]).count();
  }

  private List<Box> bright(int sites, long seed) {
    long pixels = cube.grid().pixels();
    double tried = (double) Math.min(sites, pixels);
    while (true) {
      List<List<Box>> found = lattice(pixels / tried, sites, seed, DARK);
      if (found.size() >= 0.6 * sites || tried >= pixels) {
        if (found.size() < Math.min(pixels, 50)) {
          found = lattice(pixels / tried, sites, seed, 0); // Nothing is bright: take what there is.
        }
        return withoutDim(thinned(found, sites + sites / 4));
      }
      tried = Math.min((double) pixels, tried * Math.min(DENSER, sites / (found.size() + 1.0)));
    }
  }

  /** The boxes around the given pixels. */
  public List<Box> around(long[] pixels) {
    Strip strip = new Strip(cube, noise, sides, 0);
    int width = cube.grid().width();
    List<Box> boxes = new ArrayList<>();
    for (long pixel : pixels) {
      workers.checkCancelled();
      strip.pool(pixel / width, new int[] {(int) (pixel % width)}).forEach(boxes::addAll);
    }
    return boxes;
  }

  /** Whether a pixel is neither hot nor short of a sample. */
  boolean isUsable(long pixel) {
    return !new Pooler(cube, noise, new int[] {1}, workers).around(new long[] {pixel}).isEmpty();
  }

  /** One site for each {@code area} pixels, jittered so that no periodic pattern is missed. */
  private List<List<Box>> lattice(double area, int most, long seed, double dark) {
    Grid grid = cube.grid();
    long rows = (long) grid.height() * grid.planes();
    double rowStep = Math.min((double) rows, Math.max(Math.sqrt(area), area / grid.width()));
    int lines = (int) Math.round(rows / rowStep);
    double step = Math.max(1, area * lines / rows);
    List<List<List<Box>>> found = new ArrayList<>();
    IntStream.range(0, lines).forEach(line -> found.add(new ArrayList<>()));
    workers.forEach(
        lines,
        () -> new Strip(cube, noise, sides, SPAN),
        (strip, line) -> {
          SplittableRandom random = new SplittableRandom(seed * 1_000_003 + line);
          long row = random.nextLong(rows * line / lines, rows * (line + 1L) / lines);
          List<List<Box>> sites = line(strip, row, random.nextDouble() * step, step, dark);
          found.get(line).addAll(thinned(sites, most));
        });
    return found.stream().flatMap(List::stream).toList();
  }

  private List<List<Box>> line(Strip strip, long row, double start, double step, double dark) {
    int[] xs =
        IntStream.range(0, (int) Math.ceil((cube.grid().width() - start) / step))
            .map(i -> Math.min(cube.grid().width() - 1, (int) (start + i * step)))
            .toArray();
    double read = Arrays.stream(noise.readVariance()).sum();
    int together = Math.max(1, (int) (SPAN / step));
    List<List<Box>> sites = new ArrayList<>();
    for (int from = 0; from < xs.length; from += together) {
      int[] centres = Arrays.copyOfRange(xs, from, Math.min(xs.length, from + together));
      for (List<Box> site : strip.pool(row, centres)) {
        site.removeIf(box -> isDark(box, read, dark));
        if (!site.isEmpty()) {
          sites.add(site);
        }
      }
    }
    return sites;
  }

  private boolean isDark(Box box, double read, double deviations) {
    double total = box.total();
    return total <= 0
        || total <= deviations * Math.sqrt((read + noise.gain() * total) / box.count());
  }

  private static List<List<Box>> thinned(List<List<Box>> sites, int most) {
    int kept = Math.min(most, sites.size());
    return IntStream.range(0, kept)
        .mapToObj(i -> sites.get((int) ((long) i * sites.size() / kept)))
        .toList();
  }

  private static List<Box> withoutDim(List<List<Box>> sites) {
    double[] totals =
        sites.stream().mapToDouble(site -> site.get(site.size() - 1).total()).sorted().toArray();
    double least = totals.length == 0 ? 0 : DIM * totals[(int) (0.95 * (totals.length - 1))];
    return sites.stream().flatMap(List::stream).filter(box -> box.total() > least).toList();
  }
}
