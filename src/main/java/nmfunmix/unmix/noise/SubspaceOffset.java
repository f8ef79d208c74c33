package nmfunmix.unmix.noise;

import java.util.List;
import nmfunmix.linalg.Vectors;

/**
 * The flat spectrum nearest to the plane in which the pixels lie. Mixtures W h + offset lie in a
 * plane through the offset, so this finds it even where no pixel is dark.
 *
 * @param level its value in every band
 * @param error the standard error of that
 * @param inPlane whether it lies in the plane, within the noise
 */
record SubspaceOffset(double level, double error, boolean inPlane) {
  /** Components too faint to be seen still move the mean, by about this much of the noise. */
  private static final double UNSEEN = 0.02;

  /** Least squares for mean − level · 1 = 0 along the axes that hold only noise. */
  static SubspaceOffset of(List<NoiseAxes> spaces) {
    double onesOnes = 0;
    double onesMean = 0;
    for (NoiseAxes space : spaces) {
      double[] ones = space.coordinates(Vectors.filled(space.axes().length, 1));
      double[] mean = space.coordinates(space.group().mean());
      for (int k = space.signal(); k < ones.length; k++) {
        onesOnes += ones[k] * ones[k];
        onesMean += ones[k] * mean[k];
      }
    }
    double level = onesMean / onesOnes;
    double misfit = 0;
    double expected = 0;
    int freedom = 0;
    for (NoiseAxes space : spaces) {
      double[] away = space.group().mean().clone();
      Rows.add(-level, Vectors.filled(away.length, 1), away);
      double[] gap = space.coordinates(away);
      // The plane's tilt is uncertain too, which counts the more the further the apex is.
      double leverage = 1;
      for (int k = 0; k < space.signal(); k++) {
        leverage += gap[k] * gap[k] / space.variances()[k];
      }
      for (int k = space.signal(); k < gap.length; k++) {
        misfit += gap[k] * gap[k];
        expected += space.variances()[k] * (leverage / space.group().pixels() + UNSEEN * UNSEEN);
        freedom++;
      }
    }
    boolean inPlane = freedom > 1 && misfit / expected < 1.5 + 4 * Math.sqrt(2.0 / freedom);
    return new SubspaceOffset(level, Math.sqrt(expected / freedom / onesOnes), inPlane);
  }
}
