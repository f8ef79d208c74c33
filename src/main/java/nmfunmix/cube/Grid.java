package nmfunmix.cube;

import java.util.List;

/** Where a cube's pixels lie. The axis that holds the bands is not part of it. */
public record Grid(int width, int height, int slices, int frames, Geometry geometry) {
  /** One uncalibrated plane. */
  public static Grid of(int width, int height) {
    return new Grid(width, height, 1, 1, Geometry.NONE);
  }

  public int planePixels() {
    return width * height;
  }

  public int planes() {
    return slices * frames;
  }

  public long pixels() {
    return (long) planePixels() * planes();
  }

  /** The x, y, slice and frame of a pixel, each from 0. */
  public List<Integer> place(long pixel) {
    int plane = (int) (pixel / planePixels());
    int within = (int) (pixel % planePixels());
    return List.of(within % width, within / width, plane % slices, plane / slices);
  }
}
