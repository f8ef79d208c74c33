package nmfunmix.io.results;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Spectra;
import nmfunmix.io.spectra.SpectraFiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.Mapping;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.endmember.Byproducts;
import nmfunmix.unmix.method.Methods;

/**
 * The solution in a results folder.
 *
 * <pre>{@code
 * SavedSolution saved = SavedSolution.read(Path.of("results"));
 * Result again = new Unmixer(saved.adapt(Options.DEFAULT)).apply(image, saved.solution());
 * }</pre>
 *
 * @param mapping how the saved maps were made
 * @param offsetIsOpen whether each image needs an offset of its own, as a batch's shared spectra
 *     may
 */
public record SavedSolution(Solution solution, Mapping mapping, boolean offsetIsOpen) {
  public static SavedSolution read(Path folder) {
    return of(folder, RunFile.read(folder), SpectraFiles.read(folder.resolve(RunFile.ENDMEMBERS)));
  }

  /**
   * The solution of a folder's record, with the spectra of its table, which the user may have
   * renamed.
   */
  public static SavedSolution of(Path folder, RunFile run, Spectra table) {
    SolutionRecord saved =
        run.solution()
            .orElseThrow(
                () ->
                    new UnmixException(
                        folder
                            + " holds no unmixing: give its "
                            + RunFile.ENDMEMBERS
                            + " as spectra instead."));
    Bands bands = table.bands();
    if (table.count() != saved.components().size()
        || bands.count() != saved.noise().readVariance().length
        || !Arrays.stream(table.values()).allMatch(SavedSolution::isSpectrum)) {
      throw new UnmixException(
          "%s in %s no longer holds the spectra that its %s describes: give that file itself as 'spectra'."
              .formatted(RunFile.ENDMEMBERS, folder, RunFile.NAME));
    }
    Solution solution =
        new Solution(
            new Bands(
                bands.positions(),
                bands.unit(),
                saved.leftOutBands().stream().map(band -> band - 1).collect(Collectors.toSet())),
            IntStream.range(0, table.count())
                .mapToObj(
                    k ->
                        saved
                            .components()
                            .get(k)
                            .withSpectrum(
                                table.names().get(k), Vectors.toUnitSum(table.values()[k])))
                .toList(),
            saved.noiseModel(),
            Methods.restore(saved.method()),
            "The spectra and the noise model are those that were found for "
                + run.call().input()
                + ".",
            List.of(),
            Byproducts.NONE);
    return new SavedSolution(
        solution,
        saved.mapping(),
        run.figure(RunFile.RELATIVE_ERROR).isEmpty()
            && "estimate".equalsIgnoreCase(run.options().get("offset")));
  }

  /** The options under which the saved maps come back, unless these ask for another kind. */
  public Options adapt(Options options) {
    Mapping asked = options.mapping();
    boolean replacesLimit = asked.smoothing() > 0 || asked.maxComponents() > 0;
    Options merged =
        options.with(
            new Mapping(
                asked.scale() == Mapping.Scale.INTENSITY ? mapping.scale() : asked.scale(),
                replacesLimit ? asked.maxComponents() : mapping.maxComponents(),
                asked.standardErrors(),
                replacesLimit || asked.standardErrors() ? asked.smoothing() : mapping.smoothing()));
    return offsetIsOpen ? merged.withEstimatedOffset() : merged;
  }

  private static boolean isSpectrum(double[] values) {
    return Arrays.stream(values).allMatch(value -> value >= 0) && Vectors.sum(values) > 0;
  }
}
