package nmfunmix.factor.shaped;

import java.util.Arrays;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;

/**
 * The penalty μ ‖x‖₁ / ‖x‖₂, and the measure of sparsity that it raises. One μ for all components
 * lets each take the sparsity that costs least, as a constraint on their mean does.
 */
public record Hoyer(double mu) implements ShapeConstraint {
  /**
   * The mean over the rows of (√n − ‖x‖₁ / ‖x‖₂) / (√n − 1): 0 for a flat row, and 1 for a row with
   * at most one entry above zero.
   */
  public static double sparsity(Tiles rows) {
    double root = Math.sqrt(rows.columns());
    double sum = 0;
    for (int k = 0; k < rows.rows(); k++) {
      sum += root == 1 ? 1 : (root - ratio(ShapeConstraint.row(rows, k))) / (root - 1);
    }
    return sum / rows.rows();
  }

  /**
   * With row = a u for a unit vector u, the best a is ⟨target, u⟩, which leaves μ ‖u‖₁ − weight ·
   * a² to lower. Its tangent at the present u is least for the target less a threshold.
   */
  @Override
  public void improve(double[] target, double weight, double[] row) {
    if (!(Vectors.dot(row, target) > 0)) {
      Arrays.setAll(row, i -> Math.max(0, target[i]));
    }
    double along = Vectors.dot(row, target) / Vectors.norm(row);
    double threshold = along > 0 ? mu / (2 * weight * along) : 0;
    int top = 0;
    for (int i = 0; i < row.length; i++) {
      row[i] = Math.max(0, target[i] - threshold);
      top = target[i] > target[top] ? i : top;
    }
    if (row[top] > 0) {
      double scale = Vectors.dot(row, target) / Vectors.dot(row, row);
      Arrays.setAll(row, i -> scale * row[i]);
    } else {
      row[top] = Math.max(0, target[top]);
    }
  }

  @Override
  public double cost(double[] row) {
    return mu * ratio(row);
  }

  private static double ratio(double[] row) {
    double length = Vectors.norm(row);
    return length > 0 ? Arrays.stream(row).sum() / length : 1;
  }
}
