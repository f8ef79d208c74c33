package nmfunmix;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import nmfunmix.cli.Run;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The README and docs/ say what is so. */
class ManualTest {
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:|#)([^)#]+)");

  @TempDir Path folder;

  static Stream<Path> pages() throws IOException {
    return Stream.concat(
        Stream.of(Path.of("README.md")),
        FileUtils.listFiles(new File("docs"), new String[] {"md"}, false).stream()
            .map(File::toPath)
            .sorted());
  }

  /** Runs each page's {@code ./unmix} lines in order, with "results/" moved to a scratch folder. */
  @ParameterizedTest
  @MethodSource("pages")
  void commandsRunAndLinksLeadSomewhere(Path page) throws IOException {
    String text = Files.readString(page);
    for (String line :
        blocks(text, "sh")
            .lines()
            .filter(l -> l.matches("\\./unmix (?!imagej).*sample-images.*"))
            .toList()) {
      Run.ok(
          WORD.matcher(line.replaceFirst(" +#.*", ""))
              .results()
              .skip(1)
              .map(word -> word.group(1) != null ? word.group(1) : word.group(2))
              .map(word -> word.startsWith("results") ? folder.resolve(word).toString() : word)
              .toList());
    }
    assertThat(LINK.matcher(text).results().map(link -> page.resolveSibling(link.group(1))))
        .allMatch(Files::exists);
  }

  @Test
  void theJavaExampleCompilesAndRuns() throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Example.java"),
            blocks(Files.readString(Path.of("docs/java-api.md")), "java"));
    String classPath = System.getProperty("java.class.path");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
        .isZero();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      assertThat(loader.loadClass("Example").getMethod("run").invoke(null))
          .isEqualTo("20 bands, 4 maps");
    }
  }

  private static String blocks(String page, String language) {
    return Pattern.compile("```" + language + "\\R(.*?)```", Pattern.DOTALL)
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .collect(Collectors.joining());
  }
}
