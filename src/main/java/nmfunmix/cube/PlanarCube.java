package nmfunmix.cube;

import java.util.List;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.Store;

/** A cube made of planes, each of which can be read without the others. */
public sealed class PlanarCube implements Cube permits CubeBuffer {
  private final Grid grid;
  private final Bands bands;
  private final Plane[] planes;
  private final List<Store> stores;

  /** Takes the planes in the order band, slice, frame, and the stores that it is to close. */
  PlanarCube(Grid grid, Bands bands, List<Plane> planes, List<Store> stores) {
    this.grid = grid;
    this.bands = bands;
    this.planes = planes.toArray(Plane[]::new);
    this.stores = stores;
  }

  @Override
  public final Grid grid() {
    return grid;
  }

  @Override
  public final Bands bands() {
    return bands;
  }

  @Override
  public final void read(long first, int count, float[][] into) {
    int size = grid.planePixels();
    int bandCount = bands.count();
    int index = (int) (first / size) * bandCount;
    for (int pixel = (int) (first % size), done = 0; done < count; pixel = 0) {
      int run = Math.min(count - done, size - pixel);
      for (int band = 0; band < bandCount; band++) {
        planes[index++].read(pixel, run, into[band], done);
      }
      done += run;
    }
  }

  /** The planes, in the order band, slice, frame. */
  public final List<Plane> planes() {
    return List.of(planes);
  }

  /** Lets the planes outlive {@link #close}, for as long as anything refers to them. */
  public final void keep() {
    stores.forEach(Store::keep);
  }

  @Override
  public final void close() {
    stores.forEach(Store::close);
  }
}
