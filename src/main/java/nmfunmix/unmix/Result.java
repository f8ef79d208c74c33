package nmfunmix.unmix;

import java.util.List;
import java.util.Optional;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Spectra;
import nmfunmix.unmix.abundance.FitSummary;
import nmfunmix.unmix.derive.Rescaled;
import org.jspecify.annotations.Nullable;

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
    @Nullable Cube intensityErrors,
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

  /** The standard errors of {@link #abundances}, if they were asked for. */
  public Optional<Cube> standardErrors() {
    return Optional.ofNullable(intensityErrors).map(this::scaled);
  }

  /** ‖X − offset − W H‖ / ‖X‖ over the samples that were fitted. */
  public double relativeError() {
    return fit.relativeError();
  }

  @Override
  public void close() {
    intensities.close();
    residual.close();
    if (intensityErrors != null) {
      intensityErrors.close();
    }
  }

  private Cube scaled(Cube values) {
    return mapping.scale() == Mapping.Scale.INTENSITY
        ? values
        : new Rescaled(values, intensities, solution.units(mapping.scale()));
  }
}
