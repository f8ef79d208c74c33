package nmfunmix.imagej;

import static nmfunmix.imagej.RealImageJ.image;
import static nmfunmix.imagej.RealImageJ.macro;
import static org.assertj.core.api.Assertions.assertThat;

import ij.CompositeImage;
import ij.ImagePlus;
import ij.io.FileSaver;
import ij.measure.ResultsTable;
import java.nio.file.Path;
import nmfunmix.io.image.Palette;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(RealImageJ.class)
class MacroIT {
  @TempDir Path folder;

  @Test
  void showsNamedColouredCalibratedMapsAndLeavesTheImageAsItWas() {
    macro("run('Open Sample'); setVoxelSize(0.25, 0.25, 1, 'um'); makeOval(9, 9, 50, 40);");
    ImagePlus source = image("lambda-stack.tif");
    byte[] before = new FileSaver(source).serialize();

    macro("run('Unmix Spectra...', 'rank=3');");

    assertThat(new FileSaver(source).serialize()).isEqualTo(before);
    assertThat(source.isLocked()).isFalse();
    CompositeImage maps = (CompositeImage) image("lambda-stack abundances");
    assertThat(maps.getMode()).isEqualTo(CompositeImage.COMPOSITE);
    assertThat(maps.getCalibration().pixelWidth).isEqualTo(0.25);
    String[] headings = ResultsTable.getResultsTable("lambda-stack endmembers table").getHeadings();
    for (int k = 0; k < 3; k++) {
      assertThat(maps.getStack().getSliceLabel(k + 1)).isEqualTo(headings[k + 1]);
      assertThat(maps.getChannelLut(k + 1).getRGB(255)).isEqualTo(Palette.colour(k).getRGB());
    }
    assertThat(RealImageJ.plot("lambda-stack endmembers").getLabel('x')).contains("nm");
    assertThat(image("lambda-stack residual").getWidth()).isEqualTo(source.getWidth());
  }

  @Test
  void batchModeGivesTheSameResultAndEveryOutputCanBeSelected() {
    String job =
        """
        run("Open Sample");
        run("Unmix Spectra...", "method=minvol rank=3");
        current = getTitle();
        selectImage("lambda-stack residual");
        misfit = getValue("Mean");
        selectImage("lambda-stack endmembers");
        selectImage("lambda-stack abundances");
        rows = Table.size("lambda-stack endmembers table");
        print("got", current, nSlices, rows, d2s(getValue("Mean"), 9), d2s(misfit, 9));
        close("*");
        """;
    macro(job);
    String log = macro("setBatchMode(true);" + job);
    assertThat(log.lines().filter(line -> line.startsWith("got lambda-stack abundances 3 ")))
        .hasSize(2)
        .satisfies(lines -> assertThat(lines.get(1)).isEqualTo(lines.get(0)));
  }

  @Test
  void readsAFileInPlaceOfTheCurrentImage() {
    String options = "image=[" + Launch.SAMPLE + "] rank=2 overwrite out=[" + folder + "]";
    macro("newImage('other', '8-bit', 5, 5, 1); run('Unmix Spectra...', getArgument());", options);
    assertThat(image("lambda-stack abundances").getNChannels()).isEqualTo(2);
    assertThat(folder.resolve("endmembers.csv")).isNotEmptyFile();
  }

  @Test
  void anOpenedCubeKeepsItsFileNameAndASecondGetsANumber() {
    String open = "run('Open Cube...', getArgument());";
    macro(open + open, "image=[" + Launch.SAMPLE + "]");
    assertThat(RealImageJ.titles()).containsExactly("lambda-stack.tif", "lambda-stack-1.tif");
  }

  @ParameterizedTest
  @CsvSource({
    "rank=abc, 'abc'",
    "rank=2.7, '2.7'",
    "rank=0, '0'",
    "max_rank=3, max_rank",
    "method=magic, magic",
    "overwrite=yes, yes",
    "out=[never closed, never closed",
    "image=[no such.tif], no such.tif"
  })
  void aWrongOptionStopsTheMacroWithOneSentence(String options, String named) {
    String log =
        macro("run('Open Sample'); run('Unmix Spectra...', getArgument()); print('on');", options);
    assertThat(log.lines()).singleElement().asString().startsWith("NMF Unmix: ").contains(named);
    assertThat(RealImageJ.titles()).containsExactly("lambda-stack.tif");
  }

  @Test
  void inspectNeedsAResult() {
    assertThat(macro("run('Open Sample'); run('Inspect'); print('went on');"))
        .contains("No result is open")
        .doesNotContain("went on");
  }
}
