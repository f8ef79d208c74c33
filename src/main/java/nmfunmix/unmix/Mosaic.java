package nmfunmix.unmix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import nmfunmix.UnmixException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Region;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.learn.Survey;
import nmfunmix.unmix.noise.NoiseOptions;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.prepare.Prepared;
import nmfunmix.unmix.prepare.RegionCrop;

/**
 * Learns one set of spectra from many images, in bounded memory. It keeps square patches of each:
 * all of a small image, and of a large one those with its most unusual pixels and an even spread.
 */
public final class Mosaic {
  /** Samples kept in all: 80 MB, which a small heap still holds. */
  private static final long SAMPLES = 20_000_000;

  /** Wide enough for pooling and for the noise estimate, which both look at neighbours. */
  private static final int SIDE = 32;

  /** Directions that describe the usual pixels of an image whose rank is not known yet. */
  private static final int USUAL_RANK = 8;

  /** The patches of the images that have the same bands. */
  private record Group(Bands bands, Preparation preparation, List<Excerpt> images) {}

  /**
   * What was learnt.
   *
   * @param offsetsDiffer whether each image needs an offset of its own, in place of the solution's
   */
  public record Shared(Solution solution, boolean offsetsDiffer) {}

  private final List<Group> groups = new ArrayList<>();
  private final int expected;
  private final Workers workers;
  private long kept;
  private int added;

  /** A mosaic for about this many images. */
  public Mosaic(int expected, Workers workers) {
    this.expected = expected;
    this.workers = workers;
  }

  /** Takes patches of the image, which may be closed afterwards. */
  public void add(Cube cube, Preparation preparation) {
    long perPatch = (long) SIDE * SIDE * cube.bands().count();
    added++;
    int quota = (int) ((SAMPLES * Math.min(added, expected) / expected - kept) / perPatch);
    if (quota < 1 && kept > 0) {
      return; // There are so many images that only every n-th can give a patch.
    }
    Prepared image = Prepared.of(cube, preparation, workers);
    Region mask = preparation.mask();
    Cube source = mask == null ? image.whole() : RegionCrop.of(image.whole(), mask);
    List<float[][]> patches = new ArrayList<>();
    for (long index : choose(image.masked(), Math.max(1, quota))) {
      patches.add(cut(source, index));
    }
    Excerpt excerpt = Excerpt.of(patches, image, workers);
    kept += patches.size() * perPatch;
    Group group =
        groups.stream().filter(g -> g.bands().sameAs(cube.bands())).findFirst().orElse(null);
    if (group == null) {
      group = new Group(cube.bands(), preparation, new ArrayList<>());
      groups.add(group);
    }
    group.images().add(excerpt);
  }

  /** Learns from the images that have the commonest set of bands. Call it once. */
  public Shared learn(Learning learning, Mapping mapping) {
    Group group =
        groups.stream()
            .max(Comparator.comparingInt(candidate -> candidate.images().size()))
            .orElseThrow(() -> new UnmixException("There is no image to learn from: add one."));
    List<Excerpt> varying = group.images().stream().filter(Excerpt::varies).toList();
    List<Excerpt> images = varying.isEmpty() ? group.images() : varying;
    boolean subtracted = learning.model() == null || group.preparation().asksForOffset();
    Excerpt typical = Excerpt.typical(images).orElse(images.get(0));
    List<Excerpt> others =
        images.stream().filter(image -> subtracted && image.differsFrom(typical)).toList();
    others.forEach(image -> image.moveTo(typical.offset()));
    Cube patches =
        new Patches(group.bands(), images.stream().flatMap(i -> i.patches().stream()).toList());
    Options options =
        new Options(learning, remaining(group.preparation(), typical), mapping, workers.threads());
    Solution solution = new Unmixer(options, workers.progress()).learn(patches);
    return new Shared(solution.forOtherImages(), !others.isEmpty());
  }

  /**
   * What is left to do on the patches, which are masked, referenced and free of clipped samples.
   */
  private static Preparation remaining(Preparation given, Excerpt typical) {
    NoiseOptions noise = given.noise().withSaturation(Double.POSITIVE_INFINITY);
    if (given.background() != null) {
      noise = noise.withOffset(typical.offset());
    }
    return new Preparation(given.excluded(), null, null, null, null, noise, given.estimateOffset());
  }

  private Set<Long> choose(Cube cube, int quota) {
    Grid grid = cube.grid();
    long total = across(grid) * down(grid) * grid.planes();
    Set<Long> chosen = new TreeSet<>();
    if (total > quota) {
      int bands = cube.bands().count();
      Survey.of(cube, new double[bands], Math.min(USUAL_RANK, bands), workers).stream()
          .flatMap(survey -> survey.outliers().stream())
          .map(pixel -> patchOf(pixel.number(), grid))
          .distinct()
          .limit(quota / 2)
          .forEach(chosen::add);
    }
    long even = Math.min(total, quota - chosen.size());
    SplittableRandom random = new SplittableRandom(added);
    for (long i = 0; i < even; i++) {
      chosen.add(random.nextLong(i * total / even, (i + 1) * total / even));
    }
    return chosen;
  }

  private static long patchOf(long pixel, Grid grid) {
    long plane = pixel / grid.planePixels();
    long within = pixel % grid.planePixels();
    return (plane * down(grid) + within / grid.width() / SIDE) * across(grid)
        + within % grid.width() / SIDE;
  }

  /** The patch as [band][pixel], NaN where it reaches past the image. */
  private static float[][] cut(Cube cube, long index) {
    Grid grid = cube.grid();
    int left = (int) (index % across(grid)) * SIDE;
    int top = (int) (index / across(grid) % down(grid)) * SIDE;
    long plane = index / across(grid) / down(grid);
    int width = Math.min(SIDE, grid.width() - left);
    float[][] patch = new float[cube.bands().count()][SIDE * SIDE];
    float[][] row = new float[patch.length][width];
    for (float[] band : patch) {
      Arrays.fill(band, Float.NaN);
    }
    for (int y = 0; y < Math.min(SIDE, grid.height() - top); y++) {
      cube.read(plane * grid.planePixels() + (long) (top + y) * grid.width() + left, width, row);
      for (int band = 0; band < patch.length; band++) {
        System.arraycopy(row[band], 0, patch[band], y * SIDE, width);
      }
    }
    return patch;
  }

  private static long across(Grid grid) {
    return (grid.width() + SIDE - 1L) / SIDE;
  }

  private static long down(Grid grid) {
    return (grid.height() + SIDE - 1L) / SIDE;
  }

  /** One patch a slice, so that no pixel has a neighbour from another place. */
  private record Patches(Bands bands, List<float[][]> patches) implements Cube {
    @Override
    public Grid grid() {
      return new Grid(SIDE, SIDE, patches.size(), 1, Geometry.NONE);
    }

    @Override
    public void read(long first, int count, float[][] into) {
      for (int done = 0; done < count; ) {
        float[][] patch = patches.get((int) ((first + done) / (SIDE * SIDE)));
        int from = (int) ((first + done) % (SIDE * SIDE));
        int run = Math.min(count - done, SIDE * SIDE - from);
        for (int band = 0; band < patch.length; band++) {
          System.arraycopy(patch[band], from, into[band], done, run);
        }
        done += run;
      }
    }
  }
}
