package nmfunmix.cube;

import java.util.Map;

/**
 * The calibration that results inherit from their input.
 *
 * @param map where the image lies on the ground, as ENVI header fields such as "map info"
 */
public record Geometry(
    double pixelWidth,
    double pixelHeight,
    double pixelDepth,
    String unit,
    double frameInterval,
    String timeUnit,
    Map<String, String> map) {
  /** No calibration. */
  public static final Geometry NONE = new Geometry(1, 1, 1, "pixel", 0, "sec", Map.of());

  /** A size that is zero or not finite, as in a file that left it unset, counts as 1. */
  public Geometry {
    pixelWidth = usable(pixelWidth);
    pixelHeight = usable(pixelHeight);
    pixelDepth = usable(pixelDepth);
    frameInterval = Double.isFinite(frameInterval) ? frameInterval : 0;
  }

  /** The calibration of one plane. */
  public static Geometry flat(double width, double height, String unit, Map<String, String> map) {
    return new Geometry(width, height, 1, unit, 0, NONE.timeUnit(), map);
  }

  private static double usable(double size) {
    return Double.isFinite(size) && size != 0 ? Math.abs(size) : 1;
  }
}
