package nmfunmix.unmix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ij.ImagePlus;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import nmfunmix.UnmixException;
import nmfunmix.command.Action;
import nmfunmix.command.Jobs;
import nmfunmix.command.Outcome;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cubes;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.io.image.ImageStacks;
import nmfunmix.io.results.SavedSolution;
import nmfunmix.option.Option;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The API as a script uses it. */
class ScriptingTest {
  private static final Scene SCENE = Recipe.fluorescence().size(48, 40).bands(6).rank(2).build();
  private static final Options TWO = Options.DEFAULT.withRank(2);

  @Test
  void anImagePlusAndAnImgLib2ImageGiveTheMapsOfTheCube() {
    ImagePlus shown = ImageStacks.image("cells", SCENE.cube(), List.of(), List.of());
    RandomAccessibleInterval<FloatType> bandsFirst = Views.moveAxis(Cubes.view(SCENE.cube()), 2, 0);
    Unmixer unmixer = new Unmixer(TWO.withWavelengths(SCENE.cube().bands().positions()));
    try (Result plain = unmixer.run(SCENE.cube());
        Result fromImageJ = unmixer.run(shown);
        Result fromImgLib2 = unmixer.run(bandsFirst, 0)) {
      float[][] maps = CubeValues.of(plain.abundances());
      assertThat(CubeValues.of(ImageStacks.cube(fromImageJ.abundanceImagePlus(), Axis.C)))
          .isDeepEqualTo(maps);
      assertThat(CubeValues.of(Cubes.of(fromImgLib2.abundanceImage(), 2))).isDeepEqualTo(maps);
    }
  }

  @Test
  void theWrongNumberOfWavelengthsIsRefused() {
    assertThatThrownBy(() -> new Unmixer(TWO.withWavelengths(500, 600)).learn(SCENE.cube()))
        .isInstanceOf(UnmixException.class)
        .hasMessageContaining("2 wavelengths for 6 bands");
  }

  @Test
  void theOrderOfTheWithsDoesNotMatter() {
    Solution first =
        new Unmixer(TWO.withIterations(3).withWhiten(true).withModel(Nmf.DEFAULT))
            .learn(SCENE.cube());
    Solution second =
        new Unmixer(TWO.withModel(Nmf.DEFAULT).withWhiten(true).withIterations(3))
            .learn(SCENE.cube());

    assertThat(first.warnings()).singleElement().asString().contains("still improving");
    assertThat(Trial.spectra(first)).isDeepEqualTo(Trial.spectra(second));
  }

  @Test
  void everyOptionOfARunThatBearsOnItsResultHasAWith() {
    Set<String> elsewhere =
        Set.of(
            "image",
            "out",
            "overwrite",
            "series",
            "fiji",
            "format",
            "report",
            "labels",
            "extract",
            "remove",
            "totals");
    Map<String, String> renamed = Map.of("spectra", "known", "refine", "refined");
    List<String> withs =
        Arrays.stream(Options.class.getMethods())
            .map(method -> method.getName().toLowerCase(Locale.ROOT))
            .toList();

    assertThat(
            Action.RUN.options().stream()
                .filter(option -> option.group() != Option.Group.METHOD)
                .map(Option::key)
                .filter(key -> !elsewhere.contains(key)))
        .allMatch(key -> withs.contains("with" + renamed.getOrDefault(key, key).replace("-", "")));
  }

  @Test
  void aSavedSolutionReloadsByItself(@TempDir Path folder) {
    try (Outcome saved =
        Jobs.call(
            Action.RUN,
            SCENE.cube(),
            "method=sparse",
            "rank=2",
            "fractions=true",
            "out=" + folder)) {
      SavedSolution loaded = SavedSolution.read(folder);
      try (Result again =
          new Unmixer(loaded.adapt(Options.DEFAULT)).apply(SCENE.cube(), loaded.solution())) {
        assertThat(CubeValues.of(again.abundances())[0])
            .containsExactly(Jobs.image(saved, "abundances")[0], within(1e-4f));
      }
    }
  }
}
