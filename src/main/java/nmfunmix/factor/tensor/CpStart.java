package nmfunmix.factor.tensor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.Problem;
import nmfunmix.factor.nmf.Start;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.ReducedMatrix;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.RandomMatrices_DDRM;

/** Where a CP decomposition starts. */
final class CpStart {
  private CpStart() {}

  /** The purest columns and their abundances, each reduced to an outer product. */
  static Decomposition purest(Problem problem, ReducedMatrix signal, Unfolding unfolding) {
    DMatrixRMaj w = Start.SEPARABLE.endmembers(problem, signal);
    Tiles h = Nnls.solve(signal.y(), Matrices.inner(signal.basis(), w), problem.workers());
    List<Tiles> factors = marginals(Tiles.of(Matrices.transpose(w)), unfolding.rows());
    factors.addAll(marginals(h, unfolding.columns()));
    return scaled(unfolding, factors, signal, problem.workers());
  }

  /** Uniform random numbers, different for each attempt. */
  static Decomposition random(
      Problem problem, ReducedMatrix signal, Unfolding unfolding, int attempt) {
    Random random = new Random(problem.seed() + 1_000_003L * attempt);
    List<Tiles> factors =
        Stream.concat(unfolding.rows().stream(), unfolding.columns().stream())
            .map(length -> Tiles.of(RandomMatrices_DDRM.rectangle(problem.rank(), length, random)))
            .toList();
    return scaled(unfolding, factors, signal, problem.workers());
  }

  /** Gives every vector length 1, and the axis that is updated first the scale of the data. */
  private static Decomposition scaled(
      Unfolding unfolding, List<Tiles> factors, ReducedMatrix signal, Workers workers) {
    Decomposition start = new Decomposition(unfolding, factors, new Convergence(0, 0, false));
    double[] scales = new double[start.factors().get(0).rows()];
    for (Tiles factor : start.factors()) {
      DMatrixRMaj gram = Products.gram(factor, workers);
      Arrays.setAll(scales, k -> gram.get(k, k) > 0 ? 1 / Math.sqrt(gram.get(k, k)) : 0);
      factor.scaleRows(scales);
    }
    Arrays.fill(scales, Math.sqrt(Products.squaredNorm(signal.y(), workers)) / scales.length);
    start.columnAxes().factors().get(0).scaleRows(scales);
    return start;
  }

  /** For each axis, the sums of each row over all the other axes; flat for a row of zeros. */
  private static List<Tiles> marginals(Tiles rows, List<Integer> lengths) {
    List<Tiles> ones = new ArrayList<>();
    for (int length : lengths) {
      DMatrixRMaj flat = new DMatrixRMaj(rows.rows(), length);
      flat.fill(1);
      ones.add(Tiles.of(flat));
    }
    List<Tiles> sums = new ArrayList<>();
    for (int axis = 0; axis < lengths.size(); axis++) {
      Tiles sum = new AxisGroup(ones).contract(rows, axis);
      for (int k = 0; k < sum.rows(); k++) {
        if (Kernels.sum(sum.row(k), sum.columns()) == 0) {
          sum.setRow(k, DoubleStream.generate(() -> 1).limit(sum.columns()).toArray());
        }
      }
      sums.add(sum);
    }
    return sums;
  }
}
