package nmfunmix.cube;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.imglib2.FinalInterval;
import net.imglib2.Localizable;
import net.imglib2.RandomAccess;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.position.FunctionRandomAccessible;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.Stored;
import nmfunmix.linalg.Tiles;

/** ImgLib2 images as cubes, and cubes as ImgLib2 images. Neither way copies the pixels. */
public final class Cubes {
  private static final int MOST_DIMENSIONS = 5;

  private Cubes() {}

  /**
   * A view of an image of a {@link RealType}, with two to five dimensions. Those other than the
   * bands are taken, in their order, as x, y, slices and frames.
   *
   * @param bandDimension counted from 0
   */
  public static Cube of(RandomAccessibleInterval<?> image, int bandDimension) {
    int count = image.numDimensions();
    if (count < 2 || count > MOST_DIMENSIONS) {
      throw new UsageException("The image has " + count + " dimensions; give one with 2 to 5.");
    }
    if (bandDimension < 0 || bandDimension >= count) {
      throw new UsageException(
          "There is no dimension " + bandDimension + "; give one from 0 to " + (count - 1) + ".");
    }
    int[] others = IntStream.range(0, count).filter(d -> d != bandDimension).toArray();
    long[] sizes = {1, 1, 1, 1};
    for (int i = 0; i < others.length; i++) {
      sizes[i] = image.dimension(others[i]);
    }
    Shape shape = Shape.of(sizes[0], sizes[1], image.dimension(bandDimension), sizes[2], sizes[3]);
    if (!(image.getAt(image.minAsLongArray()) instanceof RealType)) {
      throw new UsageException(
          "The image's pixels are not real numbers; convert it to a RealType.");
    }
    List<Plane> planes =
        IntStream.range(0, shape.planes())
            .mapToObj(i -> plane(image, bandDimension, others, i, shape))
            .toList();
    return Hyperstack.of(shape).cube("The image", Axis.C, Stored.inPlace(planes));
  }

  /**
   * The same for an image whose dimensions are x, y, C, Z and T, as far as it has them. In one with
   * fewer, an axis that it lacks stands for its last dimension. {@link Axis#AUTO} is C.
   */
  public static Cube of(RandomAccessibleInterval<?> image, Axis bandAxis) {
    int dimension =
        switch (bandAxis) {
          case AUTO, C -> 2;
          case Z -> 3;
          case T -> 4;
        };
    return of(image, Math.min(dimension, image.numDimensions() - 1));
  }

  /** The cube with these band positions in place of its own. */
  public static Cube withPositions(Cube cube, Bands positions) {
    if (positions.count() != cube.bands().count()) {
      throw new UnmixException(
          "There are "
              + positions.count()
              + " wavelengths for "
              + cube.bands().count()
              + " bands: give one for each.");
    }
    return new Relabelled(
        cube, new Bands(positions.positions(), positions.unit(), cube.bands().bad()));
  }

  /** The cube with NaN outside the region. */
  public static Cube masked(Cube cube, Region region) {
    return new Masked(cube, region);
  }

  /** A read-only view as x, y and band, then slice and frame if the cube has several planes. */
  public static RandomAccessibleInterval<FloatType> view(Cube cube) {
    Grid grid = cube.grid();
    int bands = cube.bands().count();
    long[] sizes =
        grid.planes() == 1
            ? new long[] {grid.width(), grid.height(), bands}
            : new long[] {grid.width(), grid.height(), bands, grid.slices(), grid.frames()};
    Supplier<BiConsumer<Localizable, ? super FloatType>> readers = () -> new TileReader(cube);
    return Views.interval(
        new FunctionRandomAccessible<FloatType>(sizes.length, readers, FloatType::new),
        new FinalInterval(sizes));
  }

  private static Plane plane(
      RandomAccessibleInterval<?> image, int bandDimension, int[] others, int index, Shape shape) {
    int plane = index / shape.channels();
    return (first, count, into, at) -> {
      RandomAccess<?> access = image.randomAccess();
      access.setPosition(image.min(bandDimension) + index % shape.channels(), bandDimension);
      for (int done = 0; done < count; ) {
        int x = (first + done) % shape.width();
        int y = (first + done) / shape.width();
        int[] place = {x, y, plane % shape.slices(), plane / shape.slices()};
        for (int i = 0; i < others.length; i++) {
          access.setPosition(image.min(others[i]) + place[i], others[i]);
        }
        into[at + done++] = ((RealType<?>) access.get()).getRealFloat();
        for (int left = Math.min(count - done, shape.width() - x - 1); left > 0; left--) {
          access.fwd(others[0]);
          into[at + done++] = ((RealType<?>) access.get()).getRealFloat();
        }
      }
    };
  }

  /** Keeps the last tile that it read, since the next pixel is mostly in it. */
  private static final class TileReader implements BiConsumer<Localizable, FloatType> {
    private final Cube cube;
    private final float[][] tile;
    private long held = -1;

    TileReader(Cube cube) {
      this.cube = cube;
      tile = new float[cube.bands().count()][Tiles.WIDTH];
    }

    @Override
    public void accept(Localizable place, FloatType value) {
      Grid grid = cube.grid();
      long plane =
          grid.planes() == 1
              ? 0
              : place.getLongPosition(3) + place.getLongPosition(4) * grid.slices();
      long pixel =
          (plane * grid.height() + place.getLongPosition(1)) * grid.width()
              + place.getLongPosition(0);
      long first = pixel - pixel % Tiles.WIDTH;
      if (first != held) {
        cube.read(first, (int) Math.min(Tiles.WIDTH, grid.pixels() - first), tile);
        held = first;
      }
      value.set(tile[place.getIntPosition(2)][(int) (pixel - first)]);
    }
  }

  private record Relabelled(Cube source, Bands bands) implements CubeView {
    @Override
    public void read(long first, int count, float[][] into) {
      source.read(first, count, into);
    }
  }

  private record Masked(Cube source, Region region) implements CubeView {
    @Override
    public void read(long first, int count, float[][] into) {
      source.read(first, count, into);
      for (int i = 0; i < count; i++) {
        if (!region.pixels().test(first + i)) {
          for (int band = 0; band < bands().count(); band++) {
            into[band][i] = Float.NaN;
          }
        }
      }
    }
  }
}
