package nmfunmix.unmix.auto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import nmfunmix.sim.Scenes;
import nmfunmix.sim.Score;
import org.junit.jupiter.api.Test;

class OnsetTest {
  private static final double[] BLUE = {0, 0.2, 0.6, 1, 0.7, 0.4, 0.2, 0.1, 0.05, 0, 0, 0};
  private static final double[] RED = {0, 0, 0, 0, 0, 0.1, 0.6, 1, 0.6, 0.3, 0.1, 0};
  private static final double[] TAINTED =
      IntStream.range(0, RED.length).mapToDouble(b -> RED[b] + 0.2 * BLUE[b]).toArray();

  @Test
  void takesAwayACopyOfABluerDye() {
    double[][] freed = Onset.freed(new double[][] {TAINTED, BLUE}, 0);
    assertThat(Score.meanAngle(freed, new double[][] {RED, BLUE})).isLessThan(1e-6);
  }

  @Test
  void leavesAHeldSpectrumAlone() {
    assertThat(Onset.freed(new double[][] {TAINTED, BLUE}, 1)[0]).isEqualTo(TAINTED);
  }

  @Test
  void leavesTrueDyesAndMineralsAlone() {
    for (int seed = 0; seed < 100; seed++) {
      double[][] truth = Scenes.variedRecipe(seed).size(16, 16).build().spectra().values();
      assertThat(Score.meanAngle(Onset.freed(truth, 0), truth)).as("seed " + seed).isLessThan(0.3);
    }
  }
}
