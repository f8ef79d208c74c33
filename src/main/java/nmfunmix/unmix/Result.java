package nmfunmix.unmix;

import ij.ImagePlus;
import java.util.List;
import java.util.Optional;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.real.FloatType;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Cubes;
import nmfunmix.cube.Spectra;
import nmfunmix.io.image.ImageStacks;
import nmfunmix.io.image.Palette;
import nmfunmix.unmix.abundance.ComponentCube;
import nmfunmix.unmix.abundance.DominantComponent;
import nmfunmix.unmix.abundance.FitSummary;
import nmfunmix.unmix.abundance.Fractions;

/**
 * An unmixed image. Close it to free any temporary files; the input stays open.
 *
 * @param solution the endmembers and how far to trust them
 * @param input every band as it was fitted, offset included; NaN where a sample was left out
 * @param intensities per component, its signal summed over the bands
 * @param residual one band: the misfit in units of the noise, about 1 for a good fit
 * @param intensityErrors the standard errors of the intensities, if they were asked for
 * @param missing the spectrum of a component that the endmembers seem to lack
 * @param warnings the solution's, and those of this image
 */
public record Result(
    Solution solution,
    Mapping mapping,
    Cube input,
    Cube intensities,
    Cube residual,
    Optional<Cube> intensityErrors,
    FitSummary fit,
    Optional<Spectra> missing,
    List<String> warnings)
    implements AutoCloseable {
  /** The spectra, on the result's scale. */
  public Spectra endmembers() {
    return solution.endmembers(mapping.scale());
  }

  /** The half-widths of the spectra's 90% intervals, as [component][band]; empty if unknown. */
  public double[][] uncertainty() {
    return solution.uncertainty(mapping.scale());
  }

  /** One band per component: intensities or fractions, by the result's scale. */
  public Cube abundances() {
    return scaled(intensities);
  }

  /** The abundances as x, y and component, then slice and frame if the image has several planes. */
  public RandomAccessibleInterval<FloatType> abundanceImage() {
    return Cubes.view(abundances());
  }

  /**
   * The abundances as a calibrated hyperstack with a named, coloured channel each. It outlives the
   * result.
   */
  public ImagePlus abundanceImagePlus() {
    return ImageStacks.image(
        "abundances", abundances(), endmembers().names(), Palette.colours(solution.rank()));
  }

  /** One band: the number, from 1, of each pixel's strongest component; 0 without signal. */
  public Cube labels() {
    return new DominantComponent(abundances());
  }

  /** The cube of one component alone, counted from 0. */
  public Cube extracted(int component) {
    return new ComponentCube(
        input, intensities, component, solution.components().get(component).spectrum(), false);
  }

  /** The image less one component, counted from 0. */
  public Cube without(int component) {
    return new ComponentCube(
        input, intensities, component, solution.components().get(component).spectrum(), true);
  }

  /** The standard errors of {@link #abundances}, if they were asked for. */
  public Optional<Cube> standardErrors() {
    return intensityErrors.map(this::scaled);
  }

  /** ‖X − offset − W H‖ / ‖X‖ over the samples that were fitted. */
  public double relativeError() {
    return fit.relativeError();
  }

  @Override
  public void close() {
    intensities.close();
    residual.close();
    intensityErrors.ifPresent(Cube::close);
  }

  private Cube scaled(Cube values) {
    return mapping.scale() == Mapping.Scale.INTENSITY
        ? values
        : new Fractions(values, intensities, solution.units(mapping.scale()));
  }
}
