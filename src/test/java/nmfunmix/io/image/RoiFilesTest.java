package nmfunmix.io.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ij.ImagePlus;
import ij.ImageStack;
import ij.gui.Line;
import ij.gui.OvalRoi;
import ij.gui.PolygonRoi;
import ij.gui.Roi;
import ij.io.FileSaver;
import ij.io.RoiEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeBuffer;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Region;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoiFilesTest {
  private static final Grid GRID = new Grid(4, 3, 2, 1, Geometry.NONE);

  @TempDir Path folder;

  private static long[] pixels(Region region) {
    return LongStream.range(0, GRID.pixels()).filter(region.pixels()).toArray();
  }

  @Test
  void roiIsClippedAndAppliesToEveryPlane() {
    assertThat(pixels(RoiFiles.region(new Roi(3, -1, 5, 3), GRID))).containsExactly(3, 7, 15, 19);
    assertThat(pixels(RoiFiles.region(new Line(0, 1, 2, 1), GRID))).startsWith(4, 5, 6, 16);
  }

  @Test
  void setKeepsNamesOrderAndShapes() throws IOException {
    Roi corner =
        new PolygonRoi(new int[] {0, 2, 2, 1, 1, 0}, new int[] {0, 0, 1, 1, 2, 2}, 6, Roi.POLYGON);
    Path file = folder.resolve("RoiSet.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("nucleus.roi"));
      zip.write(RoiEncoder.saveAsByteArray(corner));
      zip.putNextEntry(new ZipEntry("golgi.roi"));
      zip.write(RoiEncoder.saveAsByteArray(new Roi(3, 2, 1, 1)));
    }
    List<Region> regions = RoiFiles.read(file, GRID);
    assertThat(regions).extracting(Region::name).containsExactly("nucleus", "golgi");
    assertThat(pixels(regions.get(0))).containsExactly(0, 1, 4, 12, 13, 16);
  }

  @Test
  void maskCoversEveryPlaneOrHasItsOwnForEach() {
    ImageStack stack = ImageStack.create(4, 3, 2, 32);
    stack.getProcessor(1).setf(1, 255);
    stack.getProcessor(1).setf(2, Float.NaN);
    stack.getProcessor(2).setf(5, -1);
    Path file = folder.resolve("mask.tif");
    new FileSaver(new ImagePlus("", stack)).saveAsTiff(file.toString());
    assertThat(pixels(RoiFiles.read(file, GRID).get(0))).containsExactly(1, 17);
    new FileSaver(new ImagePlus("", stack.getProcessor(1))).saveAsTiff(file.toString());
    assertThat(pixels(RoiFiles.read(file, GRID).get(0))).containsExactly(1, 13);
    assertThatThrownBy(() -> RoiFiles.read(file, Grid.of(3, 4)))
        .hasMessageContaining("is 4 x 3 but the image is 3 x 4");
  }

  @Test
  void emptyOrBrokenRegionsAreRefused() throws IOException {
    assertThatThrownBy(() -> RoiFiles.region(new OvalRoi(9, 9, 2, 2), GRID))
        .hasMessageContaining("does not fit");
    Cube zeros = CubeBuffer.allocate(GRID, Bands.numbered(1));
    assertThatThrownBy(() -> RoiFiles.mask(zeros, "a", GRID)).hasMessageContaining("all zero");
    Path file = Files.writeString(folder.resolve("a.roi"), "Iout");
    assertThatThrownBy(() -> RoiFiles.read(file, GRID))
        .hasMessageContaining("not a whole ImageJ ROI");
  }
}
