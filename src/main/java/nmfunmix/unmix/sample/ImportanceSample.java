package nmfunmix.unmix.sample;

import java.util.List;
import nmfunmix.linalg.Quantiles;

/**
 * A priority sample (Duffield, Lund and Thorup 2007): pixel i is in it if score / uᵢ, with uᵢ
 * uniform in (0, 1], is above a threshold. A sum over it with the weights 1 / {@link #chance} is an
 * unbiased estimate of that over the image.
 *
 * @param picks in the order of their pixels
 * @param threshold 0 if every usable pixel is in it
 */
public record ImportanceSample(List<Pick> picks, double threshold) {
  /** A pixel, with its score and its priority, both infinite for an outlier. */
  public record Pick(long pixel, float score, float priority) {
    public boolean isOutlier() {
      return Float.isInfinite(score);
    }
  }

  public long[] pixels() {
    return picks.stream().mapToLong(Pick::pixel).toArray();
  }

  /** The pixels that are least like the rest of the image. */
  public long[] outliers() {
    return picks.stream().filter(Pick::isOutlier).mapToLong(Pick::pixel).toArray();
  }

  /** The probability with which pick i was drawn. */
  public double chance(int i) {
    return picks.get(i).score >= threshold ? 1 : picks.get(i).score / threshold;
  }

  /** The priority sample of at most this size within this one. */
  ImportanceSample first(int size) {
    if (picks.size() <= size) {
      return this;
    }
    double cut =
        Quantiles.of(
            picks.stream().mapToDouble(Pick::priority).toArray(),
            (picks.size() - size - 0.5) / (picks.size() - 1));
    return new ImportanceSample(
        picks.stream().filter(pick -> pick.priority > cut).toList(), Math.max(threshold, cut));
  }
}
