package nmfunmix.cube;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.Limits;
import nmfunmix.UnmixException;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.Stored;

/**
 * What an image says of itself: channels, slices and frames, any of which may be the bands.
 *
 * @param labels one per plane in the order channel, slice, frame; or none
 * @param declared the band positions in the image's metadata, if any
 */
public record Hyperstack(
    Shape shape, Geometry geometry, List<String> labels, Optional<Bands> declared) {

  /** An image with no metadata. */
  public static Hyperstack of(Shape shape) {
    return new Hyperstack(shape, Geometry.NONE, List.of(), Optional.empty());
  }

  /**
   * The image as a cube, which closes the stores.
   *
   * @param name what to call the image in a message
   * @param stored its planes in the order channel, slice, frame
   */
  public PlanarCube cube(String name, Axis asked, Stored stored) {
    Axis axis = bandAxis(name, asked);
    // The two other axes become slices and frames; Z and T keep their places.
    Axis depth = axis == Axis.Z ? Axis.C : Axis.Z;
    Axis time = axis == Axis.T ? Axis.C : Axis.T;
    List<Plane> ordered = new ArrayList<>(shape.planes());
    for (int t = 0; t < shape.length(time); t++) {
      for (int z = 0; z < shape.length(depth); z++) {
        for (int band = 0; band < shape.length(axis); band++) {
          ordered.add(
              stored
                  .planes()
                  .get(band * shape.step(axis) + z * shape.step(depth) + t * shape.step(time)));
        }
      }
    }
    Grid grid =
        new Grid(
            shape.width(), shape.height(), shape.length(depth), shape.length(time), without(axis));
    return new PlanarCube(grid, bands(axis), ordered, stored.stores());
  }

  /** The axis of the bands. Refuses one that is ambiguous or past the limits. */
  public Axis bandAxis(String name, Axis asked) {
    Axis axis = asked == Axis.AUTO ? likelyAxis(name) : asked;
    int bands = shape.length(axis);

    if (bands > Limits.BANDS) {
      throw new UnmixException(
          name + " has " + bands + " bands, past the limit of " + Limits.BANDS + "; bin them.");
    }
    if ((long) shape.planePixels() * (shape.planes() / bands) > Limits.PIXELS) {
      throw new UnmixException(
          name + " is past the limit of " + Limits.PIXELS + " pixels; split it.");
    }
    return axis;
  }

  private Axis likelyAxis(String name) {
    List<Axis> candidates =
        Stream.of(Axis.C, Axis.Z, Axis.T).filter(axis -> shape.length(axis) > 1).toList();
    if (candidates.size() <= 1) {
      return candidates.isEmpty() ? Axis.C : candidates.get(0);
    }
    Optional<Axis> labelled = candidates.stream().filter(this::isSpectral).findFirst();
    if (labelled.isEmpty() && shape.channels() == 1) {
      throw new UnmixException(
          "%s has %s slices and %s frames, and either could be the bands; set the axis option to z or t."
              .formatted(name, shape.slices(), shape.frames()));
    }
    return labelled.orElse(Axis.C);
  }

  /** Slices labelled in µm, or in nm from about zero, are depths. */
  private boolean isSpectral(Axis axis) {
    Bands bands = bands(axis);
    double[] positions = bands.positions();
    return switch (bands.unit()) {
      case BAND -> false;
      case MICROMETRE -> axis != Axis.Z;
      case NANOMETRE ->
          Math.min(positions[0], positions[positions.length - 1]) >= Bands.SHORTEST_WAVELENGTH;
      case WAVENUMBER, ELECTRONVOLT -> true;
    };
  }

  private Bands bands(Axis axis) {
    int count = shape.length(axis);
    boolean describesAxis = axis == Axis.C || count == shape.planes();
    return declared
        .filter(bands -> describesAxis && bands.count() == count)
        .or(() -> labelled(axis))
        .orElseGet(() -> Bands.numbered(count));
  }

  private Optional<Bands> labelled(Axis axis) {
    if (labels.size() != shape.planes()) {
      return Optional.empty();
    }
    IntStream along = IntStream.range(0, shape.length(axis));
    return BandLabels.parse(along.mapToObj(i -> labels.get(i * shape.step(axis))).toList());
  }

  /** The calibration, less the spacing of the axis that turned out to be spectral. */
  private Geometry without(Axis axis) {
    return new Geometry(
        geometry.pixelWidth(),
        geometry.pixelHeight(),
        axis == Axis.Z ? 1 : geometry.pixelDepth(),
        geometry.unit(),
        axis == Axis.T ? 0 : geometry.frameInterval(),
        geometry.timeUnit(),
        geometry.map());
  }
}
