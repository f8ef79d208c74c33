package nmfunmix.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import nmfunmix.command.Action;
import nmfunmix.option.Option;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MenuTest {
  @ParameterizedTest
  @EnumSource
  void everyActionIsInTheMenu(Action action) throws IOException {
    assertThat(Files.readAllLines(Path.of("src/main/resources/plugins.config")))
        .contains(
            "Plugins>NMF Unmix, \"%s\", nmfunmix.imagej.MenuItem(\"%s\")"
                .formatted(action.menuLabel(), action.word()));
  }

  @ParameterizedTest
  @EnumSource
  void helpNamesEveryMacroKey(Action action) {
    String page = Help.page(action);
    for (Option option : action.options()) {
      assertThat(page).contains(">" + option.key() + "<");
    }
  }

  @Test
  void longLinesBreakBetweenWordsAndLoseNone() {
    String path = "/" + "folder".repeat(20);
    String sentence = "seven letters ".repeat(12) + path + " ends here";
    String wrapped = Log.wrapped(sentence);
    assertThat(wrapped.replace('\n', ' ')).isEqualTo(sentence);
    assertThat(wrapped.lines()).allMatch(line -> line.length() <= 76 || line.equals(path));
  }
}
