package nmfunmix.imagej;

import static nmfunmix.imagej.RealImageJ.image;
import static nmfunmix.imagej.RealImageJ.macro;
import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.WindowManager;
import ij.gui.Roi;
import ij.plugin.frame.Recorder;
import ij.plugin.frame.RoiManager;
import java.awt.Rectangle;
import java.awt.Window;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import nmfunmix.Shared;
import nmfunmix.cli.Terminal;
import nmfunmix.command.Action;
import nmfunmix.command.Jobs;
import nmfunmix.job.LearningOptions;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(RealImageJ.class)
class DialogIT {
  @TempDir Path folder;

  @Test
  void menuRecordedMacroAndCommandLineGiveTheSameNumbersOnJasper() throws Exception {
    Path jasper = Shared.path("scenes/jasper/cube.tif");
    IJ.openImage(jasper.toString()).show();
    Recorder recorder = new Recorder(false);
    DialogDriver.open(Action.RUN).set("rank", "4").end("OK");
    Object[] fromMenu = planes("cube abundances");

    macro("selectImage('cube.tif');" + recorder.getText());
    assertThat(RealImageJ.titles()).contains("cube abundances (1)");
    assertThat(planes("cube abundances")).isEqualTo(fromMenu);

    PrintWriter silent = new PrintWriter(new StringWriter());
    new Terminal(silent, silent, false)
        .execute("run", jasper.toString(), "--rank", "4", "--out", folder.toString());
    IJ.openImage(folder.resolve("abundances.tif").toString()).show();
    assertThat(planes("abundances.tif")).hasSize(4).isEqualTo(fromMenu);
  }

  @Test
  void aRecordedLineWithAwkwardCharactersReplays() throws Exception {
    macro("run('Open Sample');");
    Path out = folder.resolve(IJ.isWindows() ? "a [b] c=d" : "a [b] \"c\" d\\e rank=2 ]");
    Recorder recorder = new Recorder(false);
    DialogDriver.open(Action.RUN).set("method", "nmf").set("out", out.toString()).end("OK");
    byte[] first = Files.readAllBytes(out.resolve("abundances.tif"));
    PathUtils.deleteDirectory(out);

    macro("selectImage('lambda-stack.tif');" + recorder.getText());
    assertThat(out.resolve("abundances.tif")).hasBinaryContent(first);
  }

  @Test
  void showsOnlyTheMainOptionsAndThoseOfTheChosenMethod() {
    macro("run('Open Sample');");
    DialogDriver dialog = DialogDriver.open(Action.RUN);
    for (String method : Jobs.choices("method")) {
      List<String> expected =
          Action.RUN.options().stream()
              .filter(option -> option.group().compareTo(Option.Group.METHOD) <= 0)
              .filter(
                  option ->
                      option.kind() != ValueType.Kind.IMAGE
                          && OptionValues.of(Action.RUN.options(), Map.of("method", method))
                              .effective()
                              .containsKey(option.key()))
              .map(Option::key)
              .toList();
      assertThat(dialog.set("method", method).visibleKeys())
          .containsExactlyInAnyOrderElementsOf(expected);
    }
    dialog.end("Cancel");
    assertThat(RealImageJ.titles()).containsExactly("lambda-stack.tif");
  }

  @ParameterizedTest
  @EnumSource
  void fitsASmallScreenWithEveryOptionShownAndHasHelp(Action action) {
    macro("run('Open Sample');");
    DialogDriver dialog = DialogDriver.open(action).press("More options...");
    assertFits(dialog.window());
    action.options().stream()
        .filter(option -> option.key().equals("method"))
        .flatMap(option -> option.type().choices().keySet().stream())
        .forEach(method -> assertFits(dialog.set("method", method).window()));
    dialog.press("Help");
    assertFits(RealImageJ.dialog(action.title() + " Help"));
    dialog.end("Cancel");
  }

  @ParameterizedTest
  @EnumSource(names = {"RANK", "PURITY"})
  void runsAtItsDefaultsAndRecordsALineThatOpensNoDialog(Action action) {
    macro("run('Open Sample');");
    Recorder recorder = new Recorder(false);
    DialogDriver.open(action).end("OK");
    int shown = RealImageJ.titles().size() - 1;
    macro("selectImage('lambda-stack.tif');" + recorder.getText());
    assertThat(shown).isPositive();
    assertThat(RealImageJ.titles()).hasSize(1 + 2 * shown);
  }

  @Test
  void asksAgainAfterATypoAndAfterAFailedRun() {
    macro("run('Open Sample');");
    String label = LearningOptions.RANK.label();
    DialogDriver dialog = DialogDriver.open(Action.RUN).set("rank", "thre").press("OK");
    assertThat(dialog.notes()).contains(label, "'thre'");

    dialog.set("rank", "3").set("spectra", folder.resolve("missing.csv").toString()).press("OK");
    assertThat(dialog.notes()).contains("missing.csv");
    assertThat(dialog.text("rank")).isEqualTo("3");

    dialog.set("spectra", "").end("OK");
    assertThat(image("lambda-stack abundances").getNChannels()).isEqualTo(3);
  }

  @Test
  void remembersValuesForTheDialogButNotForMacrosAndNeverLeaveToOverwrite() {
    macro("run('Open Sample');");
    DialogDriver.open(Action.RUN)
        .set("rank", "2")
        .set("threads", "1")
        .set("overwrite", "true")
        .end("OK");
    DialogDriver again = DialogDriver.reopen(Action.RUN);
    assertThat(again.text("rank")).isEqualTo("2");
    assertThat(again.notes()).contains("Set in More options: Threads");
    assertThat(again.isTicked("overwrite")).isFalse();
    again.end("Cancel");

    macro("selectImage('lambda-stack.tif'); run('Unmix Spectra...', 'method=auto');");
    assertThat(image("lambda-stack abundances").getNChannels()).isGreaterThan(2);
  }

  @Test
  void tryingAgainWithAResultInFrontTakesTheStackAndRecordsThat() {
    macro("run('Open Sample'); run('Estimate Rank...', ' '); run('Unmix Spectra...', 'rank=2');");
    Recorder recorder = new Recorder(false);
    DialogDriver dialog = DialogDriver.open(Action.RUN);
    assertThat(dialog.notes()).contains("Image: lambda-stack.tif");
    dialog.set("rank", "3").end("OK");
    assertThat(image("lambda-stack abundances").getNChannels()).isEqualTo(3);
    assertThat(recorder.getText().lines().distinct())
        .containsExactly(
            "selectImage(\"lambda-stack.tif\");",
            "run(\"Unmix Spectra...\", \"method=auto rank=3\");");
  }

  @Test
  void offersAndUsesWhatIsOpenAsRegions() {
    macro("run('Open Sample'); newImage('mask', '8-bit white', getWidth(), getHeight(), 1);");
    macro("newImage('too small', '8-bit', 3, 3, 1); selectImage('lambda-stack.tif');");
    Roi roi = new Roi(10, 10, 60, 60);
    roi.setName("<html>nuclei");
    RoiManager.getRoiManager().addRoi(roi);
    DialogDriver dialog = DialogDriver.open(Action.MEASURE);
    assertThat(dialog.offered("rois"))
        .containsExactly("", "selection", "manager", "<html>nuclei", "mask");
    dialog.set("rois", "manager").end("OK");
    assertThat(macro("print(Table.headings('lambda-stack endmembers table'));"))
        .contains("<html>nuclei");
  }

  @Test
  void resultsDoNotHideEachOther() {
    macro("run('Open Sample');");
    DialogDriver.open(Action.RUN).end("OK");
    List<Window> windows =
        Stream.concat(
                ImageJHost.images().stream().map(image -> (Window) image.getWindow()),
                Stream.of(WindowManager.getNonImageWindows()))
            .toList();
    assertThat(windows).hasSizeGreaterThanOrEqualTo(6);
    RealImageJ.await(
        "windows that do not overlap", () -> Optional.of(windows).filter(DialogIT::areApart));
    assertThat(IJ.getImage().getTitle()).isEqualTo("lambda-stack abundances");
  }

  private static boolean areApart(List<Window> windows) {
    List<Rectangle> bounds = windows.stream().map(Window::getBounds).toList();
    return bounds.stream().allMatch(a -> bounds.stream().filter(a::intersects).count() == 1);
  }

  /** The height leaves room for a title bar and a task bar. */
  private static void assertFits(Window window) {
    assertThat(window.getWidth()).isLessThanOrEqualTo(1366);
    assertThat(window.getHeight()).isLessThanOrEqualTo(768 - 80);
  }

  private static Object[] planes(String title) {
    var stack = image(title).getStack();
    return Arrays.copyOf(stack.getImageArray(), stack.size());
  }
}
