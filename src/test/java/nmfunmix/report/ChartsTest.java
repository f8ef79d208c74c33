package nmfunmix.report;

import static org.assertj.core.api.Assertions.assertThat;

import ij.gui.Plot;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import nmfunmix.Limits;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Spectra;
import nmfunmix.io.image.Palette;
import org.junit.jupiter.api.Test;

class ChartsTest {
  private static final List<String> NAMES = List.of("A", "B");
  private static final Spectra TWO =
      new Spectra(
          new Bands(new double[] {700, 600, 500, 400}, BandUnit.NANOMETRE, Set.of(3)),
          NAMES,
          new double[][] {{0.5, 0.3, 0.2, 0}, {0.1, 0.2, 0.7, 0}});

  @Test
  void spectraRunLeftToRightWithGapsAtBadBands() throws IOException {
    Plot plot = Charts.spectra("", TWO, new double[][] {{0.1, 0.1, 0.1, 0}, {}});
    assertThat(plot.getLabel('x')).isEqualTo("Wavelength (nm)");
    assertThat(plot.getXValues()).containsExactly(400, 500, 600, 700);
    assertThat(plot.getYValues()).containsExactly(Float.NaN, 0.2f, 0.3f, 0.5f);
    assertThat(colours(plot))
        .contains(Palette.colour(0), Palette.colour(1), Palette.pale(Palette.colour(0), 0.25))
        .doesNotContain(Palette.pale(Palette.colour(1), 0.25));
  }

  @Test
  void aPixelsLegendGivesTheShares() {
    Plot plot = Charts.pixel("", TWO, new double[4], new double[4], new double[] {30, 10});
    assertThat(List.of(plot.getPlotObjectLabel(1), plot.getPlotObjectLabel(2)))
        .containsExactly("75% A", "25% B");
  }

  @Test
  void aPurePixelLiesOnItsCorner() {
    Plot plot = Charts.simplex("", List.of("A", "B", "C"), new float[][] {{0}, {7}, {0}});
    float[][] corners = plot.getDataObjectArrays(1);
    assertThat(plot.getYValues()).containsExactly(corners[1][1]);
  }

  @Test
  void everyChartDrawsDegenerateData() throws IOException {
    double[] nothing = {Double.NaN, Double.NaN, Double.NaN, Double.NaN};
    for (Plot plot :
        List.of(
            Charts.curves("", "", "", new double[1], List.of("A"), new double[1][1]),
            Charts.rank("", "", new double[] {5, 0}, new double[2], 1),
            Charts.pixel("", TWO, nothing, new double[4], new double[] {Double.NaN, Double.NaN}),
            Charts.simplex("", List.of("A"), new float[1][3]),
            Charts.simplex("", NAMES, new float[2][0]),
            Charts.tree("", new int[] {-1}, List.of("A")))) {
      assertThat(colours(plot)).contains(Palette.colour(0));
    }
  }

  @Test
  void everyComponentHasItsOwnColour() {
    assertThat(IntStream.range(0, Limits.RANK).mapToObj(Palette::colour)).doesNotHaveDuplicates();
  }

  @Test
  void aThumbnailAveragesTheUsableSamples() {
    float[] values = {4, 4, 1, 3, Float.NaN, 4, Float.NaN, 1, 3, Float.NaN};
    BufferedImage image =
        new Thumbnail(new ArrayCube(Grid.of(5, 2), Bands.numbered(1), new float[][] {values}), 3)
            .band(0, Color.RED, 4);
    assertThat(image.getRGB(0, 0, 3, 1, null, 0, 3))
        .containsExactly(0xFFFF0000, 0xFF800000, 0xFF404040);
  }

  private static Set<Color> colours(Plot plot) throws IOException {
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(Png.png(plot)));
    int[] pixels =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    return Arrays.stream(pixels).distinct().mapToObj(Color::new).collect(Collectors.toSet());
  }
}
