package nmfunmix.io.spectra;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.Spectra;
import nmfunmix.io.image.envi.EnviFile;
import nmfunmix.io.image.envi.EnviPair;
import org.apache.commons.io.FilenameUtils;

/** Files of spectra: text tables and ENVI spectral libraries. */
public final class SpectraFiles {
  /** The USGS libraries mark a deleted channel with -1.23e34. */
  private static final double DELETED = -1e30;

  private SpectraFiles() {}

  /**
   * Reads the spectra on the file's own bands. Their names are distinct, and a value that the file
   * lacks is NaN, which {@code Resampling.onto} fills in or refuses.
   *
   * @throws UnmixException if the file holds no spectra, or could be read in two ways
   */
  public static Spectra read(Path file) {
    Spectra spectra =
        EnviPair.isHeader(file)
                || FilenameUtils.getExtension(file.toString()).equalsIgnoreCase("sli")
            ? EnviFile.library(file)
            : new SpectraTable(file, NumericTable.read(file)).spectra();
    if (spectra.count() == 0 || spectra.bands().count() < 2) {
      throw new UnmixException(
          file + " holds no spectrum: it needs band positions and values for two or more bands.");
    }
    return new Spectra(
        spectra.bands(),
        distinct(spectra.names(), FilenameUtils.getBaseName(file.toString())),
        Arrays.stream(spectra.values())
            .map(values -> Arrays.stream(values).map(v -> v < DELETED ? Double.NaN : v).toArray())
            .toArray(double[][]::new));
  }

  /** Writes a header, then a row for each band: its position and a value for each spectrum. */
  public static void write(Spectra spectra, Path file) {
    List<String> header = new ArrayList<>(spectra.names());
    header.add(0, AxisHeading.text(spectra.bands().unit()));
    CsvTables.write(
        header,
        IntStream.range(0, spectra.bands().count()).mapToObj(band -> row(spectra, band)).toList(),
        file);
  }

  private static List<Double> row(Spectra spectra, int band) {
    return DoubleStream.concat(
            DoubleStream.of(spectra.bands().positions()[band]),
            Arrays.stream(spectra.values()).mapToDouble(values -> values[band]))
        .boxed()
        .toList();
  }

  /** Names the nameless after the file, and numbers each name that repeats. */
  private static List<String> distinct(List<String> names, String fileName) {
    Set<String> distinct = new LinkedHashSet<>();
    for (int k = 0; k < names.size(); k++) {
      String name = names.get(k);
      if (name.isEmpty()) {
        name = names.size() == 1 ? fileName : fileName + " " + (k + 1);
      }
      while (!distinct.add(name)) {
        name += " (" + (k + 1) + ")";
      }
    }
    return List.copyOf(distinct);
  }
}
