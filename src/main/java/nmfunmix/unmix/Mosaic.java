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
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseOptions;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.prepare.PreparedImage;
import nmfunmix.unmix.prepare.RegionCrop;
import nmfunmix.unmix.sample.PixelSample;
import nmfunmix.unmix.sample.SamplingPlan;

/**
 * Learns one set of spectra from many images, in bounded memory. It keeps square patches of each:
 * all of a small image, and of a large one those with its most unusual pixels and an even spread.
 */
public final class Mosaic {
  /** Samples kept in all: 80 MB, which a small heap still holds. */
  private static final long SAMPLES = 20_000_000;

  /** Wide enough for pooling and for the noise estimate, which both look at neighbours. */
  private static final int SIDE = 32;

  /** The patches of the images that have the same bands. */
  private record Group(Bands bands, Preparation preparation, List<ImagePatches> images) {}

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
    PreparedImage image = PreparedImage.of(cube, preparation, workers);
    PixelSample sample = PixelSample.of(image, SamplingPlan.DEFAULT, workers);
    Cube source =
        preparation
            .mask()
            .<Cube>map(mask -> RegionCrop.of(image.whole(), mask))
            .orElse(image.whole());
    List<float[][]> patches = new ArrayList<>();
    for (long index : choose(sample, source.grid(), Math.max(1, quota))) {
      patches.add(cut(source, index));
    }
    ImagePatches taken = ImagePatches.of(patches, image, sample);
    kept += patches.size() * perPatch;
    if (groups.stream().noneMatch(group -> group.bands().sameAs(cube.bands()))) {
      groups.add(new Group(cube.bands(), preparation, new ArrayList<>()));
    }
    groups.stream()
        .filter(group -> group.bands().sameAs(cube.bands()))
        .findFirst()
        .orElseThrow()
        .images()
        .add(taken);
  }

  /** Learns from the images that have the commonest set of bands. Call it once. */
  public Shared learn(Options options) {
    Group group =
        groups.stream()
            .max(Comparator.comparingInt(candidate -> candidate.images().size()))
            .orElseThrow(() -> new UnmixException("There is no image to learn from: add one."));
    List<ImagePatches> varying = group.images().stream().filter(ImagePatches::varies).toList();
    List<ImagePatches> images = varying.isEmpty() ? group.images() : varying;
    boolean subtracted = options.method().subtractsOffset() || group.preparation().asksForOffset();
    ImagePatches typical = ImagePatches.typical(images).orElse(images.get(0));
    List<ImagePatches> others =
        images.stream().filter(image -> subtracted && image.differsFrom(typical)).toList();
    others.forEach(image -> image.moveTo(typical.offset()));
    Cube patches =
        new Patches(group.bands(), images.stream().flatMap(i -> i.patches().stream()).toList());
    Solution solution =
        new Unmixer(options.with(remaining(group.preparation(), typical)), workers.progress())
            .learn(patches);
    return new Shared(solution.forOtherImages(), !others.isEmpty());
  }

  /**
   * What is left to do on the patches, which are masked, referenced and free of clipped samples.
   */
  private static Preparation remaining(Preparation given, ImagePatches typical) {
    NoiseOptions noise = given.noise().withSaturation(Double.POSITIVE_INFINITY);
    if (given.background().isPresent()) {
      noise = noise.withOffset(typical.offset());
    }
    Preparation left = Preparation.DEFAULT.withExcluded(given.excluded()).withNoise(noise);
    return given.estimateOffset() ? left.estimatingOffset() : left;
  }

  private Set<Long> choose(PixelSample sample, Grid grid, int quota) {
    long total = across(grid) * down(grid) * grid.planes();
    Set<Long> chosen = new TreeSet<>();
    if (total > quota && sample.even().count() > 0) {
      Arrays.stream(sample.important().outliers())
          .mapToObj(pixel -> patchOf(pixel, grid))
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
