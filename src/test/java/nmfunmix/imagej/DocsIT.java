package nmfunmix.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import nmfunmix.Shared;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs every macro in macros/ and in the manual, with the sample open. In them /data stands for a
 * folder that holds images/, controls/ and zeiss/.
 */
@ExtendWith(RealImageJ.class)
class DocsIT {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```\\w*\\R(.*?)^ *```");
  private static final Pattern CALL = Pattern.compile("(?m)^ *run\\(\"");

  @TempDir Path data;

  static List<Named<String>> macros() throws IOException {
    List<Named<String>> macros = new ArrayList<>();
    for (Path file : filesIn("macros", ".ijm")) {
      macros.add(Named.of(file.toString(), Files.readString(file)));
    }
    List<Path> pages = new ArrayList<>(filesIn("docs", ".md"));
    pages.addAll(filesIn(".", ".md"));
    for (Path page : pages) {
      BLOCK
          .matcher(Files.readString(page))
          .results()
          .map(block -> block.group(1))
          .filter(code -> CALL.matcher(code).find())
          .forEach(code -> macros.add(Named.of(page.toString(), code)));
    }
    return macros;
  }

  @ParameterizedTest
  @MethodSource("macros")
  void runsToItsEnd(String code) throws IOException {
    Path images = Files.createDirectory(data.resolve("images"));
    Files.copy(Launch.SAMPLE, images.resolve("field-1.tif"));
    Files.copy(Launch.SAMPLE, images.resolve("field-2.tif"));
    PathUtils.copyDirectory(Launch.SAMPLE.resolveSibling("controls"), data.resolve("controls"));
    if (code.contains("/data/zeiss")) {
      PathUtils.copyDirectory(Shared.path("other/zeiss"), data.resolve("zeiss"));
    }
    String results = data.resolve("results").toString();
    String local = code.replace("/data/", data.toString().replace('\\', '/') + "/");

    RealImageJ.macro("run('Open Sample');");
    String log =
        RealImageJ.macro(
            local + "\nprint('The end.');",
            code.contains("IMAGES|RESULTS") ? images + "|" + results : results);

    assertThat(log.strip()).endsWith("The end.");
  }

  private static List<Path> filesIn(String folder, String ending) throws IOException {
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      return files.filter(file -> file.toString().endsWith(ending)).sorted().toList();
    }
  }
}
