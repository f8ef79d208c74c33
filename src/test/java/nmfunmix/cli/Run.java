package nmfunmix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A command line that was run in this process, and what it printed. */
public record Run(int status, String out, String err) {
  /** Runs it; each word is the text of an object, and a list gives several. */
  public static Run of(Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        new Terminal(new PrintWriter(out), new PrintWriter(err), false).execute(flat(words));
    return new Run(status, out.toString(), err.toString());
  }

  /** Runs it, and asserts that it succeeds. */
  public static Run ok(Object... words) {
    Run run = of(words);
    assertThat(run.status).as(run.err).isZero();
    return run;
  }

  /** The same command line in a Java of its own, with these options for Java. */
  public static ProcessBuilder process(List<String> javaOptions, Object... words) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(javaOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(flat(words)));
    return new ProcessBuilder(command).redirectErrorStream(true);
  }

  /** Asserts the exit status, and that the only output is one sentence with these words in it. */
  public void refused(int expected, String... words) {
    assertThat(status).as(err).isEqualTo(expected);
    assertThat(err.strip())
        .hasLineCount(1)
        .endsWith(".")
        .doesNotContain("Exception", "fault of its own");
    for (String word : words) {
      assertThat(err).contains(word);
    }
  }

  /** The text of each word; a list gives several. */
  public static String[] flat(Object... words) {
    return Arrays.stream(words)
        .flatMap(
            word ->
                word instanceof List<?> several
                    ? Stream.of(flat(several.toArray()))
                    : Stream.of(word))
        .map(String::valueOf)
        .toArray(String[]::new);
  }
}
