package nmfunmix.imagej;

import static nmfunmix.imagej.RealImageJ.image;
import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import ij.VirtualStack;
import ij.process.ImageProcessor;
import java.awt.event.KeyEvent;
import java.util.concurrent.CompletableFuture;
import nmfunmix.command.Action;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Things that happen while a job runs. A virtual stack holds the job still meanwhile. */
@ExtendWith(RealImageJ.class)
class MisuseIT {
  private final CompletableFuture<Void> reached = new CompletableFuture<>();
  private final CompletableFuture<Void> released = new CompletableFuture<>();

  @Test
  void escapeCancelsAndLeavesNothing() {
    DialogDriver run = startAndHold();
    IJ.setKeyDown(KeyEvent.VK_ESCAPE);
    released.complete(null);
    run.awaitEnd();
    assertThat(RealImageJ.titles()).containsExactly("slow");
    assertThat(image("slow").isLocked()).isFalse();
  }

  @Test
  void closingTheImageStillGivesTheResult() {
    DialogDriver run = startAndHold();
    image("slow").close();
    released.complete(null);
    run.awaitEnd();
    assertThat(image("slow abundances").getNChannels()).isEqualTo(3);
  }

  @Test
  void aSecondRunIsRefusedOnTheSameImageAndWorksOnAnother() {
    DialogDriver run = startAndHold();
    assertThat(RealImageJ.macro("run('Unmix Spectra...', 'rank=2');"))
        .contains("Another command is at work on slow");
    RealImageJ.macro("run('Open Sample'); run('Unmix Spectra...', 'rank=2');");
    released.complete(null);
    run.awaitEnd();
    assertThat(image("lambda-stack abundances").getNChannels()).isEqualTo(2);
    assertThat(image("slow abundances").getNChannels()).isEqualTo(3);
  }

  @Test
  void runningOutOfMemoryGivesOneSentence() {
    released.completeExceptionally(new OutOfMemoryError("Java heap space"));
    DialogDriver run = startAndHold();
    assertThat(run.notes()).contains("memory");
    run.end("Cancel");
    assertThat(image("slow").isLocked()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"1, 176", "176, 1", "2, 2"})
  void aThinImageIsShownAndInspected(int width, int height) {
    ImageStack stack = SampleImages.open("lambda-stack.tif").getStack();
    int x = width == 176 ? 0 : 74;
    int y = height == 176 ? 0 : 110;
    new ImagePlus("thin", stack.crop(x, y, 0, width, height, stack.size())).show();
    DialogDriver.open(Action.RUN).set("method", "nmf").set("rank", "1").end("OK");
    assertThat(RealImageJ.macro("run('Scatter View'); run('Inspect');"))
        .doesNotContain("NMF Unmix:");
    assertThat(RealImageJ.titles()).contains("thin abundances", "thin scatter", "Inspect");
  }

  private DialogDriver startAndHold() {
    ImageStack planes = SampleImages.open("lambda-stack.tif").getStack();
    VirtualStack slow =
        new VirtualStack(planes.getWidth(), planes.getHeight(), planes.size(), "16-bit") {
          @Override
          public ImageProcessor getProcessor(int plane) {
            if (plane == planes.size()) {
              hold();
            }
            return planes.getProcessor(plane);
          }
        };
    new ImagePlus("slow", slow).show();
    DialogDriver run = DialogDriver.open(Action.RUN).set("rank", "3").press("OK");
    RealImageJ.finish(reached);
    return run;
  }

  private void hold() {
    reached.complete(null);
    if (released.handle((none, fault) -> fault).join() instanceof Error error) {
      throw error;
    }
  }
}
