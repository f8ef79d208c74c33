package nmfunmix.io.image.tiff;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.Shape;
import org.w3c.dom.Element;

/** The calibration and wavelengths in OME's description of an image. */
public final class OmeXml {
  private OmeXml() {}

  /** An image of this shape, with what a whole OME document says of one of its series. */
  public static Hyperstack describe(String document, int series, Shape shape) {
    List<Element> images = Xml.all(Xml.parse(document), "Pixels");
    return series < images.size() ? describe(images.get(series), shape) : Hyperstack.of(shape);
  }

  static Hyperstack describe(Element pixels, Shape shape) {
    double width = Xml.number(pixels, "PhysicalSizeX", 1);
    String seconds = Xml.text(pixels, "TimeIncrementUnit", "s");
    Geometry geometry =
        new Geometry(
            width,
            Xml.number(pixels, "PhysicalSizeY", width),
            Xml.number(pixels, "PhysicalSizeZ", 1),
            pixels.hasAttribute("PhysicalSizeX")
                ? Xml.text(pixels, "PhysicalSizeXUnit", "µm")
                : Geometry.NONE.unit(),
            Xml.number(pixels, "TimeIncrement", 0),
            seconds.equals("s") ? Geometry.NONE.timeUnit() : seconds,
            Map.of());
    return new Hyperstack(shape, geometry, List.of(), bands(Xml.all(pixels, "Channel")));
  }

  private static Optional<Bands> bands(List<Element> channels) {
    double[] wavelengths = channels.stream().mapToDouble(OmeXml::emission).toArray();
    return Optional.of(Bands.of(wavelengths, BandUnit.NANOMETRE))
        .filter(BandLabels::tellApart)
        .or(() -> BandLabels.parse(channels.stream().map(c -> c.getAttribute("Name")).toList()));
  }

  private static double emission(Element channel) {
    return BandUnit.parse(Xml.text(channel, "EmissionWavelengthUnit", "nm"))
        .map(unit -> unit.toNanometres(Xml.number(channel, "EmissionWavelength", Double.NaN)))
        .orElse(Double.NaN);
  }
}
