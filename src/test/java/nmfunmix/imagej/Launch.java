package nmfunmix.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A process that has run to its end. */
record Launch(int status, String out, String err) {
  static final Path STANDALONE = Path.of("target", "NMF_Unmix_standalone.jar").toAbsolutePath();
  static final Path DROP_IN = Path.of("plugins", "NMF_Unmix.jar").toAbsolutePath();
  static final Path SAMPLE = Path.of("sample-images", "lambda-stack.tif").toAbsolutePath();

  /** Runs Java in the folder, which also stands in for the user's home. */
  static Launch java(Path folder, Object... arguments) throws IOException, InterruptedException {
    List<Object> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java"));
    command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Duser.home=" + folder));
    command.addAll(List.of(arguments));
    return of(folder, Map.of(), command.toArray());
  }

  static Launch of(Path folder, Map<String, String> environment, Object... command)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile(folder, "out", ".log");
    Path err = Files.createTempFile(folder, "err", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(List.of(command).stream().map(Object::toString).toList())
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("it ends").isTrue();
      return new Launch(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
    }
  }

  Launch succeeded() {
    assertThat(status).as(out + err).isZero();
    return this;
  }
}
