package nmfunmix.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import nmfunmix.Shared;
import nmfunmix.UsageException;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.factor.Fits;
import nmfunmix.factor.tensor.Decomposition;
import nmfunmix.factor.tensor.Tensors;
import nmfunmix.factor.tensor.Unfolding;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Tiles;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Score;
import org.junit.jupiter.api.Test;

class FactorizeTensorTest {
  @Test
  void findsTheAminoAcidsConcentrations() {
    double[][] truth = Fits.columns(Fits.table("other/amino-concentrations.csv"));
    try (Outcome outcome =
        Jobs.call(Action.TENSOR, Shared.path("other/amino-eem.tif").toFile(), "rank=3")) {
      double[][] found = Jobs.curves(outcome, "axis-1");
      int[] match = Score.matching(found, truth);
      for (int k = 0; k < truth.length; k++) {
        assertThat(Jobs.correlation(found[match[k]], truth[k])).isGreaterThan(0.99);
      }
    }
  }

  @Test
  void recoversFoldedBandsTimeAndMaps() {
    Decomposition truth = Tensors.random(new Unfolding(List.of(5, 3, 4), List.of(600)), 2, 0, 1);
    Tiles x = Tensors.matrix(truth);
    float[][] values = new float[12][5 * 600];
    for (int row = 0; row < x.rows(); row++) {
      System.arraycopy(x.row(row), 0, values[row % 12], row / 12 * 600, 600);
    }
    values[3][77] = Float.NaN;
    Cube cube = new ArrayCube(new Grid(20, 15, 2, 5, Geometry.NONE), Bands.numbered(12), values);
    try (Outcome outcome = Jobs.call(Action.TENSOR, cube, "rank=2", "fold=3 x 4")) {
      for (int axis = 0; axis < 3; axis++) {
        double[][] expected =
            Fits.columns(Matrices.transpose(truth.factors().get(axis).toMatrix()));
        assertThat(Score.meanAngle(Jobs.curves(outcome, "axis-" + (axis + 1)), expected))
            .isLessThan(0.2);
      }
      float[][] maps = Jobs.image(outcome, "abundances");
      assertThat((double) maps[0][77] + maps[1][77])
          .isCloseTo(Arrays.stream(x.column(77)).sum(), within(0.01));
    }
  }

  @Test
  void refusesAFoldThatDoesNotFit() {
    Cube cube = Recipe.fluorescence().size(16, 16).bands(10).rank(2).build().cube();
    assertThatThrownBy(() -> Jobs.call(Action.TENSOR, cube, "fold=3x4"))
        .hasMessageContaining("10 bands, which do not fold into 3x4");
    assertThatThrownBy(() -> Jobs.call(Action.TENSOR, cube, "fold=three"))
        .isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> Jobs.call(Action.TENSOR, cube, "space=pixels"))
        .hasMessageContaining("give 'fold'");
    assertThatThrownBy(() -> Jobs.call(Action.TENSOR, cube, "fold=2x5", "rank=11"))
        .hasMessageContaining("lower 'rank'");
  }
}
