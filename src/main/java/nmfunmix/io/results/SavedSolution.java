package nmfunmix.io.results;

import com.google.gson.JsonElement;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import nmfunmix.UnmixException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Model;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.Sums;
import nmfunmix.unmix.learn.Extras;
import nmfunmix.unmix.noise.NoiseModel;
import org.jspecify.annotations.Nullable;

/** The solution in a results folder: its record, and the table of spectra beside it. */
public record SavedSolution(Path folder, RunFile run) {

  /**
   * The solution with the spectra of the folder's table, which the user may have renamed.
   *
   * @param model as in {@link Solution#model}
   */
  public Solution with(Spectra table, @Nullable Model model) {
    Bands bands = table.bands();
    if (table.count() != run.components().size()
        || bands.count() != run.noise().readVariance().length
        || !Arrays.stream(table.values()).allMatch(SavedSolution::isSpectrum)) {
      throw new UnmixException(
          "%s in %s no longer holds the spectra that its %s describes: give that file itself as 'spectra'."
              .formatted(RunFile.ENDMEMBERS, folder, RunFile.NAME));
    }
    Set<Integer> leftOut =
        run.leftOutBands().stream().map(band -> band - 1).collect(Collectors.toSet());
    return new Solution(
        new Spectra(
            new Bands(bands.positions(), bands.unit(), leftOut),
            table.names(),
            Arrays.stream(table.values()).map(Sums::toOne).toArray(double[][]::new)),
        run.components().stream().map(RunFile.Named::component).toList(),
        noise(),
        model,
        "The spectra and the noise model are those that were found for " + run.input() + ".",
        List.of(),
        Extras.NONE);
  }

  private static boolean isSpectrum(double[] values) {
    return Arrays.stream(values).allMatch(value -> value >= 0) && Arrays.stream(values).sum() > 0;
  }

  private NoiseModel noise() {
    RunFile.Noise noise = run.noise();
    JsonElement offset = run.offset();
    double[] offsets = new double[noise.readVariance().length];
    Arrays.setAll(
        offsets,
        band -> (offset.isJsonArray() ? offset.getAsJsonArray().get(band) : offset).getAsDouble());
    return new NoiseModel(
        offsets,
        noise.gain(),
        noise.readVariance(),
        Objects.requireNonNullElse(noise.saturation(), Double.POSITIVE_INFINITY));
  }
}
