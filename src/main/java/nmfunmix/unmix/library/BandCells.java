package nmfunmix.unmix.library;

import java.util.Arrays;

/**
 * The stretch of the axis that each of a set of samples stands for: halfway to its neighbours, and
 * as far again at the ends and beside a gap.
 */
final class BandCells {
  /** A step this many times those beside it is a gap, such as water bands that were cut out. */
  private static final double GAP = 3;

  /** The distinct positions, ascending. */
  final double[] centres;

  final double[] lower;
  final double[] upper;

  BandCells(double[] positions) {
    centres = Arrays.stream(positions).sorted().distinct().toArray();
    lower = new double[centres.length];
    upper = new double[centres.length];
    for (int i = 0; i < centres.length; i++) {
      double below = bridged(i - 1);
      double above = bridged(i);
      lower[i] = centres[i] - (below > 0 ? below : above) / 2;
      upper[i] = centres[i] + (above > 0 ? above : below) / 2;
    }
  }

  /** The last cell whose centre is not above the position; the first cell if there is none. */
  int floor(double position) {
    int found = Arrays.binarySearch(centres, position);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }

  /** The step from centre i to the next; 0 across a gap. */
  private double bridged(int i) {
    double beside = Math.max(step(i - 1), step(i + 1));
    return beside > 0 && step(i) > GAP * beside ? 0 : step(i);
  }

  private double step(int i) {
    return i < 0 || i + 1 >= centres.length ? 0 : centres[i + 1] - centres[i];
  }
}
