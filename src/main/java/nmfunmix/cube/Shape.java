package nmfunmix.cube;

import nmfunmix.Limits;
import nmfunmix.cube.store.Unreadable;

/** The five sizes of an image whose band axis is not chosen yet. */
public record Shape(int width, int height, int channels, int slices, int frames) {
  /** Each plane costs a small object, and a damaged header must not ask for billions. */
  private static final long PLANES = 10_000_000;

  /** The sizes that a file declares, which are refused if they are empty or past the limits. */
  public static Shape of(long width, long height, long channels, long slices, long frames) {
    String sizes = width + " x " + height + " x " + channels + " x " + slices + " x " + frames;
    if (width < 1 || height < 1 || channels < 1 || slices < 1 || frames < 1) {
      throw Unreadable.damaged("it declares a size of " + sizes);
    }
    if ((double) width * (double) height > Limits.PLANE_PIXELS) {
      throw tooLarge(sizes, Limits.PLANE_PIXELS + " pixels a plane");
    }
    if ((double) channels * (double) slices * (double) frames > PLANES) {
      throw tooLarge(sizes, PLANES + " planes");
    }
    return new Shape((int) width, (int) height, (int) channels, (int) slices, (int) frames);
  }

  public int planes() {
    return channels * slices * frames;
  }

  public int planePixels() {
    return width * height;
  }

  /**
   * For each plane in the order channel, slice, frame, its place in a file that nests these axes in
   * another order, such as "ZTC" with Z changing fastest.
   */
  public int[] placesIn(String order) {
    int[] places = new int[planes()];
    int step = 1;
    for (int i = 0; i < order.length(); i++) {
      Axis axis = Axis.valueOf(order.substring(i, i + 1));
      for (int plane = 0; plane < places.length; plane++) {
        places[plane] += plane / step(axis) % length(axis) * step;
      }
      step *= length(axis);
    }
    return places;
  }

  int length(Axis axis) {
    return axis == Axis.C ? channels : axis == Axis.Z ? slices : frames;
  }

  /** How far apart neighbours on an axis are, among planes in the order channel, slice, frame. */
  int step(Axis axis) {
    return axis == Axis.C ? 1 : axis == Axis.Z ? channels : channels * slices;
  }

  private static Unreadable tooLarge(String sizes, String limit) {
    return new Unreadable("its size, " + sizes + ", is past the limit of " + limit + "; split it");
  }
}
