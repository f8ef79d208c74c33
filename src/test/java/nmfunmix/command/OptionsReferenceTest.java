package nmfunmix.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import nmfunmix.option.Option;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OptionsReferenceTest {
  private static final Path PAGE = Path.of("docs", "options.md");

  private static final Path INPUTS = Path.of("src/main/java/nmfunmix/command/SciJavaInputs.java");
  private static final String INPUTS_TEMPLATE =
      """
      package nmfunmix.command;

      import org.jspecify.annotations.Nullable;
      import org.scijava.plugin.Parameter;

      /**
       * A field for each option of any command, since SciJava finds inputs among annotated fields alone.
       * Each takes any object, so that SciJava converts none. Made from the declarations by {@code mvn
       * test -Dtest=OptionsReferenceTest -Dregenerate}.
       */
      @SuppressWarnings("MultiVariableDeclaration")
      abstract class SciJavaInputs {
        @Parameter(required = false, persist = false, autoFill = false)
        @Nullable
        Object %s;
      }
      """;
  private static final String INTRODUCTION =
      """
      # Options

      <!-- Made from the declarations by: mvn test -Dtest=OptionsReferenceTest -Dregenerate -->

      An option is `--name value` on the command line and `name=value` in a macro. A switch is `--name`
      or `name`, and is turned off by `--name=false` or `name=false`. On the command line the input comes
      first, without a name. The exit status is 0 when done, 1 on failure, and 2 for a wrong call.

      | Command | Menu | Does |
      |---|---|---|
      """;

  @Test
  void theReferenceMatchesTheDeclarations() throws IOException {
    if (System.getProperty("regenerate") != null) {
      Files.writeString(PAGE, page());
    }
    assertThat(PAGE).usingCharset(StandardCharsets.UTF_8).hasContent(page());
  }

  /** SciJava finds inputs among annotated fields alone. */
  @Test
  void sciJavaHasAFieldForEachOption() throws IOException {
    String names =
        Arrays.stream(Action.values())
            .flatMap(action -> action.options().stream())
            .map(
                option ->
                    Pattern.compile("-(.)")
                        .matcher(option.key())
                        .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT)))
            .distinct()
            .sorted()
            .collect(Collectors.joining(",\n      "));
    if (System.getProperty("regenerate") != null) {
      Files.writeString(INPUTS, INPUTS_TEMPLATE.formatted(names));
    }
    assertThat(INPUTS).hasContent(INPUTS_TEMPLATE.formatted(names));
  }

  @ParameterizedTest
  @EnumSource
  void everyOptionIsLabelledAndDescribed(Action action) {
    for (Option<?> option : action.options()) {
      assertThat(option.label()).as(option.key()).isNotEmpty();
      assertThat(option.description()).as(option.key()).endsWith(".");
    }
  }

  private static String page() {
    StringBuilder page = new StringBuilder(INTRODUCTION);
    for (Action action : Action.values()) {
      page.append(row("`" + action.word() + "`", action.menuLabel(), action.summary()));
    }
    for (Option.Group group : Option.Group.values()) {
      Map<List<String>, List<String>> commands = new LinkedHashMap<>();
      for (Action action : Action.values()) {
        for (Option<?> option : action.options()) {
          if (option.group() == group) {
            List<String> cells =
                List.of("`" + option.key() + "`", option.label(), option.explanation());
            commands.computeIfAbsent(cells, key -> new ArrayList<>()).add(action.word());
          }
        }
      }
      page.append(
          "\n## "
              + group.label()
              + "\n\n| Name | In the dialog | Meaning | Commands |\n|---|---|---|---|\n");
      commands.forEach(
          (cells, words) ->
              page.append(
                  row(
                      cells.get(0),
                      cells.get(1),
                      cells.get(2),
                      words.size() == Action.values().length ? "all" : String.join(", ", words))));
    }
    return page.toString();
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells).replace("*", "\\*") + " |\n";
  }
}
