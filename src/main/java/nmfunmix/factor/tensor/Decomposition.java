package nmfunmix.factor.tensor;

import java.util.List;
import nmfunmix.factor.Convergence;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/**
 * A tensor as a sum of outer products.
 *
 * @param factors for each axis, the rows' first, rank × its length
 * @param outcome its loss is the squared error
 */
public record Decomposition(Unfolding unfolding, List<Tiles> factors, Convergence outcome) {
  /** W of the unfolded tensor, rows × rank. */
  public DMatrixRMaj w() {
    return Matrices.transpose(rowAxes().product().toMatrix());
  }

  /** H of the unfolded tensor, rank × columns. */
  public Tiles h() {
    return columnAxes().product();
  }

  AxisGroup rowAxes() {
    return new AxisGroup(factors.subList(0, unfolding.rows().size()));
  }

  AxisGroup columnAxes() {
    return new AxisGroup(factors.subList(unfolding.rows().size(), factors.size()));
  }
}
