package nmfunmix.job;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import nmfunmix.io.image.EnviWriter;
import nmfunmix.io.image.TiffWriter;
import nmfunmix.io.spectra.CsvTables;
import nmfunmix.io.spectra.SpectraFiles;
import nmfunmix.linalg.Workers;
import nmfunmix.report.Png;

/** Writes outputs as files. */
public record OutputWriter(Path folder, boolean envi, Workers workers) {
  /** Returns the names of all the files in the folder. */
  public List<String> write(List<Output> outputs) throws IOException {
    // Drawing is slow to start and uses one core, so it runs beside the writing of the images.
    List<List<Output>> lanes =
        List.of(
            outputs.stream().filter(output -> !isDrawn(output)).toList(),
            outputs.stream().filter(OutputWriter::isDrawn).toList());
    Map<String, byte[]> plots = new HashMap<>();
    workers.forEach(
        lanes.size(), lane -> lanes.get(lane).forEach(output -> writeUnchecked(output, plots)));
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> String.valueOf(file.getFileName())).sorted().toList();
    }
  }

  private static boolean isDrawn(Output output) {
    return output instanceof Output.Chart || output instanceof Output.Page;
  }

  private void writeUnchecked(Output output, Map<String, byte[]> plots) {
    workers.checkCancelled();
    try {
      write(output, plots);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(Output output, Map<String, byte[]> plots) throws IOException {
    if (output instanceof Output.Image image && envi) {
      EnviWriter.write(image.cube(), file(output, ".img"), image.channels(), workers);
    } else if (output instanceof Output.Image image) {
      TiffWriter.write(
          image.cube(), file(output, ".tif"), image.channels(), image.colours(), workers);
    } else if (output instanceof Output.Chart chart) {
      byte[] png = Png.png(chart.plot().get());
      plots.put(chart.name(), png);
      Files.write(file(output, ".png"), png);
    } else if (output instanceof Output.Picture picture) {
      Files.write(file(output, ".png"), picture.png().get());
    } else if (output instanceof Output.SpectraTable table) {
      SpectraFiles.write(table.spectra(), file(output, ".csv"));
    } else if (output instanceof Output.Table table) {
      CsvTables.write(table.header(), table.rows(), file(output, ".csv"));
    } else if (output instanceof Output.Page page) {
      Files.writeString(file(output, ".html"), page.html().apply(plots));
    }
  }

  private Path file(Output output, String extension) {
    return folder.resolve(output.name() + extension);
  }
}
