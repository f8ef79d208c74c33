package nmfunmix.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ij.ImagePlus;
import java.util.List;
import java.util.concurrent.Future;
import nmfunmix.UsageException;
import nmfunmix.cube.Cubes;
import nmfunmix.io.image.ImageStacks;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import org.junit.jupiter.api.Test;
import org.scijava.Context;
import org.scijava.command.CommandModule;
import org.scijava.command.CommandService;

/** Scripts reach the commands through SciJava, which checks no value itself. */
class CommandServiceTest {
  private static final Scene SCENE = Recipe.fluorescence().size(48, 48).bands(8).rank(2).build();

  @Test
  void aCommandTakesAnImagePlusOrAnImgLib2Image() throws Exception {
    ImagePlus shown = ImageStacks.image("cells", SCENE.cube(), List.of(), List.of());
    try (Context context = new Context(CommandService.class)) {
      for (Object image : List.of(shown, Cubes.view(SCENE.cube()))) {
        CommandModule done =
            context
                .service(CommandService.class)
                .run(UnmixSpectra.class, true, "image", image, "rank", 2)
                .get();
        try (Outcome outcome = (Outcome) done.getOutput("outcome")) {
          assertThat(SCENE.meanAngle(outcome.result().endmembers().values())).isLessThan(2);
        }
      }
    }
  }

  @Test
  void aValueOutOfRangeIsRefused() {
    try (Context context = new Context(CommandService.class)) {
      Future<CommandModule> run =
          context
              .service(CommandService.class)
              .run(UnmixSpectra.class, false, "image", SCENE.cube(), "rank", 0);
      assertThatThrownBy(run::get)
          .rootCause()
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("'rank'");
    }
  }
}
