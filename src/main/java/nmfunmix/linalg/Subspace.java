package nmfunmix.linalg;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.eig.SymmetricQRAlgorithmDecomposition_DDRM;

/**
 * The leading left singular vectors of a matrix X, not centred.
 *
 * @param basis rows of X × dimensions; orthonormal columns, strongest first, none with a negative
 *     sum
 * @param energies the squared singular values: the eigenvalues of X Xᵀ
 */
public record Subspace(DMatrixRMaj basis, double[] energies) {
  /** Spare directions, which make subspace iteration converge in a few passes. */
  private static final int SPARE = 6;

  private static final int PASSES = 3;

  /**
   * The strongest {@code dimensions} directions, or as many as X has rows. Exact for few rows. For
   * many, it is found by subspace iteration from a fixed random start, at a cost linear in the
   * rows; directions that stand clear of the noise are then accurate, and those within it are not.
   */
  public static Subspace leading(Tiles x, int dimensions, Workers workers) {
    int size = dimensions + SPARE;
    if (x.rows() <= Math.min(7 * size, 2 * size + 100)) { // Where both cost about the same.
      return ofGram(Products.gram(x, workers), dimensions);
    }
    Random random = new Random(0);
    DMatrixRMaj q = orthonormal(new DMatrixRMaj(x.rows(), size), random);
    for (int pass = 0; pass < PASSES; pass++) {
      q = orthonormal(Products.cross(x, Products.inner(q, x, workers), workers), random);
    }
    Subspace within = ofGram(Products.gram(Products.inner(q, x, workers), workers), dimensions);
    return new Subspace(signed(Matrices.times(q, within.basis)), within.energies);
  }

  /** The leading eigenvectors of a symmetric positive semidefinite matrix, such as X Xᵀ. */
  public static Subspace ofGram(DMatrixRMaj gram, int dimensions) {
    int n = gram.numRows;
    double scale = Math.max(CommonOps_DDRM.elementMaxAbs(gram), Double.MIN_NORMAL);
    DMatrixRMaj scaled = gram.copy();
    CommonOps_DDRM.divide(scaled, scale);
    for (int i = 0; i < n; i++) {
      scaled.add(i, i, 1); // QR iteration can stall on a cluster of eigenvalues at zero.
    }
    var eigen = new SymmetricQRAlgorithmDecomposition_DDRM(true);
    if (!eigen.decompose(scaled)) {
      throw new IllegalArgumentException("The matrix is not finite.");
    }
    Integer[] order = new Integer[n];
    Arrays.setAll(order, i -> i);
    Arrays.sort(
        order, (a, b) -> Double.compare(eigen.getEigenvalue(b).real, eigen.getEigenvalue(a).real));
    DMatrixRMaj basis = new DMatrixRMaj(n, Math.min(dimensions, n));
    double[] energies = new double[basis.numCols];
    for (int k = 0; k < energies.length; k++) {
      energies[k] = Math.max(0, eigen.getEigenvalue(order[k]).real - 1) * scale;
      CommonOps_DDRM.insert(eigen.getEigenVector(order[k]), basis, 0, k);
    }
    return new Subspace(signed(basis), energies);
  }

  /** The columns of X in this basis: dimensions × columns. */
  public Tiles project(Tiles x, Workers workers) {
    return Products.inner(basis, x, workers);
  }

  /** The symmetric matrix with these eigenvectors, and {@code f} of each energy as eigenvalue. */
  public DMatrixRMaj map(DoubleUnaryOperator f) {
    DMatrixRMaj scaled = basis.copy();
    CommonOps_DDRM.multCols(scaled, Arrays.stream(energies).map(f).toArray());
    return CommonOps_DDRM.multTransB(scaled, basis, null);
  }

  /** As many orthonormal columns as {@code a} has: those that span it, then random ones. */
  private static DMatrixRMaj orthonormal(DMatrixRMaj a, Random random) {
    Orthobasis basis = Orthobasis.of(a, 1e-12);
    double[] filler = new double[a.numRows];
    while (basis.size() < a.numCols) {
      Arrays.setAll(filler, i -> random.nextGaussian());
      basis.add(filler);
    }
    return basis.toMatrix();
  }

  private static DMatrixRMaj signed(DMatrixRMaj basis) {
    double[] signs = CommonOps_DDRM.sumCols(basis, null).data;
    Arrays.setAll(signs, k -> signs[k] < 0 ? -1 : 1);
    CommonOps_DDRM.multCols(basis, signs);
    return basis;
  }
}
