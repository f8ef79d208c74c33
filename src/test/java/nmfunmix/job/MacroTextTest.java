package nmfunmix.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import nmfunmix.UsageException;
import nmfunmix.command.Action;
import nmfunmix.option.OptionValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MacroTextTest {
  @Test
  void readsValuesBracketsAndBareFlags() {
    assertThat(MacroText.parse(" Rank=3  out=[/a b/c[1].tif] overwrite mask= max-components=2"))
        .isEqualTo(
            Map.of(
                "rank",
                "3",
                "out",
                "/a b/c[1].tif",
                "overwrite",
                "true",
                "mask",
                "",
                "max-components",
                "2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"out=[/a b", "rank=3 rank=4", "=3"})
  void refusesWhatItCannotRead(String text) {
    assertThatThrownBy(() -> MacroText.parse(text)).isInstanceOf(UsageException.class);
  }

  @Property(seed = "1", tries = 500)
  void anyTextSurvivesRecording(
      @ForAll
          @Chars({'a', ' ', '[', ']', '|', '=', '"', '\\', 'é'})
          @StringLength(min = 1, max = 12)
          String name) {
    OptionValues values =
        OptionValues.of(Action.RUN.options(), Map.of("extract", name, "labels", "true"));

    assertThat(OptionValues.of(values.options(), MacroText.parse(MacroText.options(values, true))))
        .isEqualTo(values);
  }

  @Test
  void theReportsLineEscapesItsTextAndSavesNothing() {
    Request job =
        Action.RUN.request(
            Map.of("image", "a.tif", "extract", "a\"); b\\", "out", "results"), Optional.empty());
    assertThat(MacroText.line(job))
        .isEqualTo("run(\"Unmix Spectra...\", \"method=auto rank=auto extract=[a\\\"); b\\\\]\");");
  }
}
