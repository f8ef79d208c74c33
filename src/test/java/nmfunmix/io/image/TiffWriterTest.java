package nmfunmix.io.image;

import static nmfunmix.io.image.TestCubes.assertSame;
import static nmfunmix.io.image.TestCubes.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ij.CompositeImage;
import ij.ImagePlus;
import ij.io.Opener;
import java.awt.Color;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import nmfunmix.Progress;
import nmfunmix.cube.Axis;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.CubeValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TiffWriterTest {
  private static final Geometry SCALE =
      new Geometry(0.125, 30, 2.5, "µm", 1.5, "min", Map.of("map info", "{UTM, 1, 1}"));
  private static final Cube CUBE =
      ramp(
          new Grid(101, 53, 3, 2, SCALE),
          Bands.of(new double[] {0.45, 0.5125, 2}, BandUnit.MICROMETRE));
  private static final List<String> NAMES = List.of("α-tubulin", "DAPI", "三");
  private static final List<Color> COLOURS = List.of(Color.MAGENTA, Color.GREEN, Color.BLUE);

  @TempDir Path folder;

  private Path write(Cube cube, List<String> names, List<Color> colours, int threads) {
    Path file = folder.resolve(threads + ".tif");
    TiffWriter.write(cube, file, names, colours, new Workers(threads, Progress.NONE));
    return file;
  }

  @Test
  void readsBackHereAndInImageJ() {
    Path file = write(CUBE, List.of(), List.of(), 1);
    assertSame(ImageFiles.open(file, Axis.AUTO), CUBE);
    Cube viaImageJ = ImageStacks.cube(new Opener().openImage(file.toString()), Axis.AUTO);
    assertThat(CubeValues.of(viaImageJ)).isEqualTo(CubeValues.of(CUBE));
    assertThat(viaImageJ.bands().positions()).isEqualTo(CUBE.bands().positions());
    assertThat(viaImageJ.grid()).isEqualTo(CUBE.grid());
  }

  @Test
  void imageJShowsTheFileAsItShowsTheCube() {
    var saved = (CompositeImage) new Opener().openImage(write(CUBE, NAMES, COLOURS, 1).toString());
    var shown = (CompositeImage) ImageStacks.image("maps", CUBE, NAMES, COLOURS);
    for (CompositeImage image : List.of(saved, shown)) {
      assertThat(image.getMode()).isEqualTo(CompositeImage.COMPOSITE);
      assertThat(image.getDimensions()).containsExactly(101, 53, 3, 3, 2);
      for (int c = 0; c < 3; c++) {
        assertThat(image.getStack().getSliceLabel(4 + c)).isEqualTo(NAMES.get(c));
        assertThat(image.getChannelLut(c + 1).getRGB(255)).isEqualTo(COLOURS.get(c).getRGB());
        assertThat(image.getChannelLut(c + 1).min).isZero();
        assertThat(image.getChannelLut(c + 1).max - 1000 * c).isBetween(32_000.0, 32_117.0);
      }
    }
  }

  @Test
  void oneBandIsOnePlainImage() {
    Cube residual = ramp(Grid.of(5, 1), Bands.numbered(1));
    Path file = write(residual, List.of(), List.of(), 1);
    assertSame(ImageFiles.open(file, Axis.AUTO), residual);
    ImagePlus image = new Opener().openImage(file.toString());
    assertThat(image.getDisplayRangeMax()).isEqualTo(4);
    assertThat(image.getCalibration().scaled()).isFalse();
  }

  @Test
  void bytesDoNotDependOnThreads() {
    assertThat(write(CUBE, NAMES, COLOURS, 4))
        .hasSameBinaryContentAs(write(CUBE, NAMES, COLOURS, 1));
  }

  @Test
  void cancellingLeavesNoFile() {
    Workers cancelling =
        new Workers(
            1,
            (stage, fraction) -> {
              if (fraction > 0) {
                throw new CancellationException();
              }
            });
    assertThatThrownBy(
            () -> TiffWriter.write(CUBE, folder.resolve("a.tif"), NAMES, COLOURS, cancelling))
        .isInstanceOf(CancellationException.class);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anUnwritablePlaceIsNamed() {
    Path file = folder.resolve("missing/a.tif");
    assertThatThrownBy(() -> TiffWriter.write(CUBE, file, NAMES, COLOURS, Workers.SERIAL))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining(file.toString());
  }
}
