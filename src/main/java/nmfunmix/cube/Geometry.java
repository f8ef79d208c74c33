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
}
