package nmfunmix.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import nmfunmix.UsageException;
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
    Job job = Action.RUN.newJob();
    job.set("extract", name);
    job.set("labels", "true");
    Job replay = Action.RUN.newJob();
    MacroText.parse(job.macroOptions()).forEach(replay::set);
    assertThat(replay.resolved()).isEqualTo(job.resolved());
  }

  @Test
  void theReportsLineEscapesItsTextAndSavesNothing() {
    Job job = Action.RUN.newJob();
    job.set("extract", "a\"); b\\");
    job.set("out", "results");
    assertThat(MacroText.line(job))
        .isEqualTo("run(\"Unmix Spectra...\", \"method=auto rank=auto extract=[a\\\"); b\\\\]\");");
  }
}
