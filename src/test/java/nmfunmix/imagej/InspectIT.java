package nmfunmix.imagej;

import static nmfunmix.imagej.RealImageJ.image;
import static nmfunmix.imagej.RealImageJ.macro;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ij.ImagePlus;
import ij.gui.ImageCanvas;
import ij.gui.Plot;
import java.awt.event.MouseEvent;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(RealImageJ.class)
class InspectIT {
  private static final String UNMIX =
      "run('Open Sample'); run('Unmix Spectra...', 'method=nmf rank=3');";

  @Test
  void followsTheMouseOverTheImageAndItsMaps() {
    macro(UNMIX + "makePoint(20, 30); run('Inspect');");
    ImagePlus source = image("lambda-stack.tif");
    assertShows(source, 20, 30);
    hover(source, 70, 50);
    assertShows(source, 70, 50);
    hover(image("lambda-stack abundances"), 41, 90);
    assertShows(source, 41, 90);
  }

  @Test
  void stillReadsAfterTheImageIsClosed() {
    macro(UNMIX + "close('lambda-stack.tif'); makePoint(20, 30); run('Inspect');");
    assertShows(SampleImages.open("lambda-stack.tif"), 20, 30);
  }

  @Test
  void scatterViewPlotsThePixels() {
    macro(UNMIX + "run('Scatter View');");
    assertThat(RealImageJ.plot("lambda-stack scatter").getNumPlotObjects()).isGreaterThan(3);
  }

  private static void hover(ImagePlus image, int x, int y) {
    ImageCanvas canvas = image.getCanvas();
    int left = canvas.screenXD(x + 0.49);
    int top = canvas.screenYD(y + 0.49);
    canvas.dispatchEvent(new MouseEvent(canvas, MouseEvent.MOUSE_MOVED, 0, 0, left, top, 0, false));
  }

  private static void assertShows(ImagePlus source, int x, int y) {
    String place = "x=" + x + ", y=" + y;
    Plot plot =
        RealImageJ.await(
            place,
            () ->
                Optional.of(RealImageJ.plot("Inspect"))
                    .filter(shown -> shown.getLabel('x').contains(place)));
    float[] measured = plot.getDataObjectArrays(plot.getDataObjectDesignations().length - 1)[1];
    assertThat(measured).hasSize(source.getStackSize());
    for (int band = 0; band < measured.length; band++) {
      assertThat(measured[band])
          .isCloseTo(source.getStack().getProcessor(band + 1).getf(x, y), within(1e-3f));
    }
  }
}
