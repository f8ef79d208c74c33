package nmfunmix.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jars and the launcher, each in a process of its own. */
class PackagingIT {
  private static final Path HOST = Path.of("target", "host").toAbsolutePath();
  private static final Path UNMIX = Path.of("unmix").toAbsolutePath();

  @TempDir Path folder;

  @Test
  void dropInHoldsNoForeignClassOrService() throws IOException {
    try (JarFile jar = new JarFile(Launch.DROP_IN.toFile())) {
      List<String> names = jar.stream().map(JarEntry::getName).toList();
      assertThat(names).contains("plugins.config", "META-INF/json/org.scijava.plugin.Plugin");
      assertThat(names).noneMatch(name -> name.startsWith("META-INF/services/"));
      assertThat(names.stream().filter(name -> name.endsWith(".class")))
          .anyMatch(name -> name.startsWith("nmfunmix/shaded/ejml/"))
          .allMatch(name -> name.startsWith("nmfunmix/"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"7.1.5", "8.0.0"})
  void dropInRunsHeadlessBehindFijisLibraries(String imglib2) throws Exception {
    String classPath =
        Stream.of(
                HOST.resolve("ejml-core-0.41.jar"),
                HOST.resolve("ejml-ddense-0.41.jar"),
                HOST.resolve("ij-1.54p.jar"),
                HOST.resolve("scijava-common-2.99.2.jar"),
                HOST.resolve("parsington-3.1.0.jar"),
                HOST.resolve("imglib2-" + imglib2 + ".jar"),
                Launch.DROP_IN,
                Path.of(
                    FijiScript.class.getProtectionDomain().getCodeSource().getLocation().toURI()))
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    Launch run =
        Launch.java(
            folder, "-Djava.awt.headless=true", "-cp", classPath, FijiScript.class.getName());
    assertThat(run.succeeded().out()).contains("menu: 3 maps", "CommandService: 3 spectra");
    assertThat(folder.resolve("results/report.html")).isNotEmptyFile();
  }

  @Test
  void standaloneJarRunsFarFromTheCheckout() throws Exception {
    Path jar = Files.copy(Launch.STANDALONE, folder.resolve("a copy.jar"));
    Launch.java(folder, "-jar", jar, "run", Launch.SAMPLE, "--out", "results").succeeded();
    assertThat(folder.resolve("results/abundances.tif")).isNotEmptyFile();
    assertThat(folder.resolve("results/run.json")).content().doesNotContain("${");
  }

  @Test
  void standaloneJarIsAPluginOfACleanImageJ() throws Exception {
    RealImageJ.assumeDisplay();
    Path plugins = Files.createDirectory(folder.resolve("plugins"));
    Files.copy(Launch.STANDALONE, plugins.resolve(Launch.STANDALONE.getFileName()));
    Path macro =
        Files.writeString(
            folder.resolve("try.ijm"),
            """
            run("Open Sample");
            run("Unmix Spectra...", "rank=3");
            print(getTitle() + " has " + nSlices + " channels");
            """);
    Launch run = Launch.java(folder, "-jar", HOST.resolve("ij-1.54p.jar"), "-batch", macro);
    assertThat(run.succeeded().out()).contains("lambda-stack abundances has 3 channels");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void launcherWorksThroughALinkInAnAsciiLocaleWithNoDisplay() throws Exception {
    Files.createSymbolicLink(folder.resolve("a link"), UNMIX);
    // The shell spells the name, since this Java's own locale may not be able to.
    String script =
        "f=$(printf 'c\\303\\251l.tif'); cp \"$0\" \"$f\"; './a link' info \"$f\" && rm \"$f\"";
    Map<String, String> environment = Map.of("LC_ALL", "C", "DISPLAY", "", "JAVA_OPTS", "-Xmx200m");
    Launch run = Launch.of(folder, environment, "sh", "-c", script, Launch.SAMPLE);
    assertThat(run.succeeded().out().strip()).startsWith("{").endsWith("}").contains("\"bands\"");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void launcherPassesJavaOptionsAndReturnsTheStatus() throws Exception {
    String options = "-XX:+UseParallelGC -XshowSettings:properties -Dmarker=*";
    Launch run = Launch.of(folder, Map.of("JAVA_OPTS", options), UNMIX, "no-such-command");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("marker = *", "no-such-command");
  }
}
