package nmfunmix.io.image;

import static nmfunmix.io.image.TestCubes.assertSame;
import static nmfunmix.io.image.TestCubes.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ij.ImagePlus;
import ij.ImageStack;
import ij.io.FileSaver;
import ij.measure.Calibration;
import ij.plugin.FileInfoVirtualStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import nmfunmix.UnmixException;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Axis;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeBuffer;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.sim.CubeValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageStacksTest {
  @TempDir Path folder;

  /** Pixel 0 of plane n, counted from 1, is n, and pixel 1 is 200. */
  private static ImagePlus image(int depth, int channels, int slices, int frames) {
    ImageStack stack = ImageStack.create(2, 1, channels * slices * frames, depth);
    for (int n = 1; n <= stack.size(); n++) {
      stack.getProcessor(n).setf(0, n);
      stack.getProcessor(n).setf(1, 200);
    }
    ImagePlus image = new ImagePlus("a", stack);
    image.setDimensions(channels, slices, frames);
    return image;
  }

  private static ImagePlus labelled(ImagePlus image, int planesEach, String... labels) {
    for (int i = 0; i < image.getStackSize(); i++) {
      image.getStack().setSliceLabel(labels[i / planesEach % labels.length], i + 1);
    }
    return image;
  }

  private Path saved(ImagePlus image) {
    Path file = folder.resolve("a.tif");
    new FileSaver(image).saveAsTiff(file.toString());
    return file;
  }

  @ParameterizedTest
  @CsvSource({"2,1,1", "1,2,1", "1,1,2"})
  void theOnlyLongAxisHoldsTheBands(int channels, int slices, int frames) {
    for (int depth : new int[] {8, 16, 32}) {
      assertThat(CubeValues.of(ImageStacks.cube(image(depth, channels, slices, frames), Axis.AUTO)))
          .isEqualTo(new float[][] {{1, 200}, {2, 200}});
    }
  }

  @ParameterizedTest
  @CsvSource({"AUTO,2,3,4,2,3", "Z,3,2,4,3,2", "T,4,3,2,7,3"})
  void anyAxisCanBeChosen(
      Axis axis, int bands, int slices, int frames, int nextBand, int nextSlice) {
    Cube cube = ImageStacks.cube(image(16, 2, 3, 4), axis);
    assertThat(cube.grid()).isEqualTo(new Grid(2, 1, slices, frames, Geometry.NONE));
    assertThat(CubeValues.of(cube)).hasNumberOfRows(bands);
    assertThat(CubeValues.of(cube)[1][0]).isEqualTo(nextBand);
    assertThat(CubeValues.of(cube)[0][2]).isEqualTo(nextSlice);
  }

  @Test
  void slicesAndFramesAreAmbiguousUntilLabelled() {
    assertThatThrownBy(() -> ImageStacks.cube(image(8, 1, 3, 2), Axis.AUTO))
        .isInstanceOf(UnmixException.class)
        .hasMessageContaining("axis option");
    Cube cube = ImageStacks.cube(labelled(image(8, 1, 3, 2), 3, "500 nm", "510 nm"), Axis.AUTO);
    assertThat(cube.bands().positions()).containsExactly(500, 510);
    assertThat(cube.grid().slices()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"0.5 µm, 1.0 µm, 1.5 µm, 2", "0 nm, 200 nm, 400 nm, 2", "500 nm, 510 nm, 520 nm, 3"})
  void labelsOnSlicesBeatChannelsUnlessTheyAreDepths(String a, String b, String c, int bands) {
    ImagePlus image = labelled(image(8, 2, 3, 1), 2, a, b, c);
    assertThat(ImageStacks.cube(image, Axis.AUTO).bands().count()).isEqualTo(bands);
  }

  @Test
  void wavelengthsComeFromTheInfoAndNotFromChannelNumbers() {
    ImagePlus image = labelled(image(8, 2, 1, 1), 1, "c:1/2 - 488nm.czi", "c:2/2 - 488nm.czi");
    assertThat(ImageStacks.cube(image, Axis.AUTO).bands().unit()).isEqualTo(BandUnit.BAND);
    image.setProperty(
        "Info", "Channel|EmissionWavelength #2 = 530.5\nChannel|EmissionWavelength #1 = 520\n");
    assertThat(ImageStacks.cube(image, Axis.AUTO).bands().positions()).containsExactly(520, 530.5);
  }

  @ParameterizedTest
  @CsvSource({"8, 3, 0.5", "16, -32768, 1"})
  void calibrationIsAppliedInMemoryOnDiskAndVirtually(int depth, double offset, double gain) {
    ImagePlus image = image(depth, 2, 1, 1);
    image.getCalibration().setFunction(Calibration.STRAIGHT_LINE, new double[] {offset, gain}, "e");
    Cube cube = ImageStacks.cube(image, Axis.AUTO);
    assertThat(CubeValues.of(cube)[1])
        .containsExactly((float) (offset + 2 * gain), (float) (offset + 200 * gain));
    assertThat(image.getStack().getProcessor(2).get(0)).isEqualTo(2);
    assertSame(ImageFiles.open(saved(image), Axis.AUTO), cube);
    assertSame(
        ImageStacks.cube(FileInfoVirtualStack.openVirtual(saved(image).toString()), Axis.AUTO),
        cube);
  }

  @Test
  void rgbIsThreeBands() {
    ImageStack stack = new ImageStack(1, 1);
    stack.addSlice("", new int[] {0xff102030});
    stack.addSlice("", new int[] {0xfff00001});
    ImagePlus image = new ImagePlus("a", stack);
    Cube cube = ImageStacks.cube(image, Axis.AUTO);
    assertThat(CubeValues.of(cube)).isEqualTo(new float[][] {{16, 240}, {32, 0}, {48, 1}});
    assertSame(ImageFiles.open(saved(image), Axis.AUTO), cube);
    assertSame(
        ImageStacks.cube(FileInfoVirtualStack.openVirtual(saved(image).toString()), Axis.AUTO),
        cube);
  }

  @Test
  void virtualStackWhoseFileIsGoneOrCutIsNotReadAsZeros() throws IOException {
    Path file = saved(image(32, 4, 1, 1));
    ImagePlus virtual = FileInfoVirtualStack.openVirtual(file.toString());
    long pixels = virtual.getOriginalFileInfo().getOffset();
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) pixels + 12));
    assertThatThrownBy(() -> ImageStacks.cube(virtual, Axis.AUTO)).hasMessageContaining("damaged");
    Files.delete(file);
    assertThatThrownBy(() -> ImageStacks.cube(virtual, Axis.AUTO))
        .hasMessageContaining("no such file");
  }

  @Test
  void cubeOutlivesItsWindow() {
    ImagePlus image = image(16, 2, 1, 1);
    Cube cube = ImageStacks.cube(image, Axis.AUTO);
    image.flush();
    assertThat(CubeValues.of(cube)[1]).containsExactly(2, 200);
  }

  @Test
  void imageSharesABufferButNeverTheUsersPixels() {
    CubeBuffer buffer = CubeBuffer.allocate(Grid.of(2, 1), Bands.numbered(2));
    assertThat(ImageStacks.image("a", buffer, List.of(), List.of()).getStack().getPixels(2))
        .isSameAs(buffer.arrays().get(1));
    ImagePlus users = image(32, 2, 1, 1);
    ImagePlus copy =
        ImageStacks.image("a", ImageStacks.cube(users, Axis.AUTO), List.of(), List.of());
    assertThat(copy.getStack().getPixels(1)).isNotSameAs(users.getStack().getPixels(1));
  }

  @Test
  void imageOfACubeOnDiskIsVirtualAndOutlivesIt() {
    ArrayCube cube =
        ramp(
            new Grid(40, 30, 2, 1, Geometry.NONE),
            Bands.of(new double[] {2.5, 2}, BandUnit.ELECTRONVOLT));
    ImagePlus image;
    try (CubeBuffer buffer = CubeBuffer.onDisk(cube.grid(), cube.bands())) {
      buffer.write(0, 2400, cube.values());
      image = ImageStacks.image("a", buffer, List.of(), List.of());
    }
    assertThat(image.getStack().isVirtual()).isTrue();
    assertSame(ImageStacks.cube(image, Axis.AUTO), cube);
  }
}
