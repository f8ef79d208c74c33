package nmfunmix.factor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.junit.jupiter.api.Test;

class DriverTest {
  /** 1 + (a − b)² + (a − 1)² / 100: a narrow valley, down which exact updates only creep. */
  private static final class Valley implements Descent {
    final Tiles a = new Tiles(1, 1);
    final Tiles b = new Tiles(1, 1);

    @Override
    public List<Tiles> blocks() {
      return List.of(a, b);
    }

    @Override
    public void update(int block) {
      if (block == 0) {
        a.set(0, 0, (b.get(0, 0) + 0.01f) / 1.01f);
      } else {
        b.set(0, 0, a.get(0, 0));
      }
    }

    @Override
    public double loss() {
      return 1 + Math.pow(a.get(0, 0) - b.get(0, 0), 2) + Math.pow(a.get(0, 0) - 1, 2) / 100;
    }
  }

  private static final Stopping TIGHT = new Stopping(5000, 1e-10);

  @Test
  void extrapolationReachesTheMinimumInAThirdOfTheIterations() {
    Valley valley = new Valley();
    Convergence fast = Driver.run(valley, true, TIGHT, Workers.SERIAL);
    Convergence plain = Driver.run(new Valley(), false, TIGHT, Workers.SERIAL);
    assertThat(valley.a.get(0, 0)).isBetween(0.99f, 1.01f);
    assertThat(plain.converged()).isTrue();
    assertThat(3 * fast.iterations()).isLessThan(plain.iterations());
  }

  @Test
  void reportsTheLossOfTheBlocksThatItLeaves() {
    Valley valley = new Valley();
    Convergence outcome = Driver.run(valley, true, new Stopping(7, 0), Workers.SERIAL);
    assertThat(outcome).isEqualTo(new Convergence(valley.loss(), 7, false));
  }

  @Test
  void progressOnlyRises() {
    List<Double> fractions = new ArrayList<>();
    Driver.run(new Valley(), true, TIGHT, new Workers(1, (stage, done) -> fractions.add(done)));
    assertThat(fractions).isSorted().allMatch(done -> done >= 0 && done <= 1);
    assertThat(fractions.get(fractions.size() - 1)).isGreaterThan(0.5);
  }
}
