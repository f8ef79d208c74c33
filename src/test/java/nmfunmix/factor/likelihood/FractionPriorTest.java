package nmfunmix.factor.likelihood;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.hipparchus.special.Erf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FractionPriorTest {
  /** A spike of 0.3 and an exponentially modified Gaussian of rate 0.25, in closed form. */
  private static double loss(double z) {
    double spike = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
    double tail = 0.125 * Math.exp(0.25 * (0.125 - z)) * Erf.erfc((0.25 - z) / Math.sqrt(2));
    return -Math.log(0.3 * spike + 0.7 * tail);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-3.5, -1, 0, 0.7, 2.2, 4.9})
  void theScoreAndItsSlopeAreTheDerivativesOfTheLoss(double z) {
    FractionPrior.Score score = new FractionPrior(0.3, 0.2).observe(z, 0.05, 1);
    double d = 1e-3;
    assertThat(score.value()).isCloseTo((loss(z + d) - loss(z - d)) / (2 * d), within(1e-3));
    assertThat(score.slope())
        .isCloseTo((loss(z + d) - 2 * loss(z) + loss(z - d)) / (d * d), within(2e-3));
    assertThat(score.curvature()).isGreaterThanOrEqualTo(Math.max(0, score.slope()));
  }
}
