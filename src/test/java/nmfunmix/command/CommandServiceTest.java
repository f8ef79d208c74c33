package nmfunmix.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ij.ImagePlus;
import ij.measure.ResultsTable;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import nmfunmix.UsageException;
import nmfunmix.cube.Cubes;
import nmfunmix.io.image.ImageStacks;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scijava.Context;
import org.scijava.app.StatusService;
import org.scijava.app.event.StatusEvent;
import org.scijava.command.CommandModule;
import org.scijava.command.CommandService;
import org.scijava.event.EventHandler;
import org.scijava.event.EventService;

/** Scripts reach the commands through SciJava, which checks no value itself. */
class CommandServiceTest {
  private static final Scene SCENE = Recipe.fluorescence().size(48, 48).bands(8).rank(2).build();

  private final Context context = new Context(CommandService.class, StatusService.class);
  private final List<String> stages = new CopyOnWriteArrayList<>();

  @EventHandler
  void hear(StatusEvent event) {
    stages.add(event.getStatusMessage());
  }

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void aCommandTakesAnImagePlusOrAnImgLib2Image() throws Exception {
    ImagePlus shown = ImageStacks.image("cells", SCENE.cube(), List.of(), List.of());
    for (Object image : List.of(shown, Cubes.view(SCENE.cube()))) {
      CommandModule done =
          commands().run(UnmixSpectra.class, true, "image", image, "rank", 2).get();
      try (Outcome outcome = (Outcome) done.getOutput("outcome")) {
        assertThat(SCENE.meanAngle(outcome.result().endmembers().values())).isLessThan(2);
      }
    }
  }

  @Test
  void theOutputsAreImagesAndTables() throws Exception {
    CommandModule done =
        commands()
            .run(
                UnmixSpectra.class, false, "image", SCENE.cube(), "rank", 2, "standardErrors", true)
            .get();

    assertThat(done.getOutputs())
        .containsOnlyKeys("abundances", "residual", "endmembers", "outcome");
    assertThat(((ImagePlus) done.getOutput("abundances")).getDimensions())
        .containsExactly(48, 48, 2, 1, 1);
    assertThat(
            ((Outcome) done.getOutput("outcome"))
                .image("standard-errors")
                .orElseThrow()
                .getNChannels())
        .isEqualTo(2);
    assertThat(((ResultsTable) done.getOutput("endmembers")).getColumn("Component 2")).hasSize(8);
  }

  @Test
  void theAxisOfAnImgLib2ImageIsObeyed() throws Exception {
    RandomAccessibleInterval<FloatType> bandsOnZ =
        Views.permute(Views.addDimension(Cubes.view(SCENE.cube()), 0, 2), 2, 3);
    CommandModule done =
        commands().run(UnmixSpectra.class, false, "image", bandsOnZ, "rank", 2, "axis", "z").get();

    assertThat(
            SCENE.meanAngle(((Outcome) done.getOutput("outcome")).result().endmembers().values()))
        .isLessThan(2);
  }

  @Test
  void progressIsReportedAndARunCanBeCancelled() throws Exception {
    context.service(EventService.class).subscribe(this);
    UnmixSpectra command = new UnmixSpectra();
    context.inject(command);
    command.image = SCENE.cube();
    command.run();
    assertThat(stages).contains("Fitting the spectra");

    UnmixSpectra cancelled = new UnmixSpectra();
    context.inject(cancelled);
    cancelled.image = SCENE.cube();
    cancelled.cancel("Enough");
    cancelled.run();
    assertThat(cancelled.abundances).isNull();
    assertThat(cancelled.getCancelReason()).isEqualTo("Enough");
  }

  @Test
  void anInterruptedThreadCancelsItsRun() {
    UnmixSpectra command = new UnmixSpectra();
    command.image = SCENE.cube();
    Thread.currentThread().interrupt();
    command.run();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(command.isCanceled()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"rank, 0", "rank, 2.7", "shard, 3"})
  void aWrongInputIsRefused(String name, double value) {
    Future<CommandModule> run =
        commands().run(UnmixSpectra.class, false, "image", SCENE.cube(), name, value);

    assertThatThrownBy(run::get)
        .rootCause()
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("'" + name + "'");
  }

  private CommandService commands() {
    return context.service(CommandService.class);
  }
}
