package nmfunmix.factor.separable;

import java.util.stream.IntStream;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** Columns of X that should be alike, though a minority may be wild. */
final class PurePixelGroup {
  /** A member is wild if its squared distance from the median is this many times the usual. */
  private static final double WILD = 9;

  private final Tiles x;
  private final int[] members;
  private final double[] squares;

  PurePixelGroup(Tiles x, int[] members) {
    this.x = x;
    this.members = members;
    squares = new double[members.length];
    double[] values = new double[members.length];
    for (int row = 0; row < x.rows(); row++) {
      for (int m = 0; m < members.length; m++) {
        values[m] = x.get(row, members[m]);
      }
      double median = Quantiles.median(values);
      for (int m = 0; m < members.length; m++) {
        squares[m] += (values[m] - median) * (values[m] - median);
      }
    }
  }

  /** The members that are not wild. */
  int[] core() {
    double limit = WILD * Quantiles.median(squares);
    return IntStream.range(0, members.length)
        .filter(m -> squares[m] <= limit)
        .map(m -> members[m])
        .toArray();
  }

  /** The mean of the core. A median would be biased where most photon counts are zero. */
  double[] average() {
    int[] core = core();
    DMatrixRMaj sum = CommonOps_DDRM.sumRows(x.select(core).toMatrix(), null);
    CommonOps_DDRM.divide(sum, core.length);
    return sum.data;
  }

  /** The member nearest to the median. */
  int typical() {
    int best = 0;
    for (int m = 1; m < members.length; m++) {
      best = squares[m] < squares[best] ? m : best;
    }
    return members[best];
  }
}
