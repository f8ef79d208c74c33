package nmfunmix.linalg;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.linsol.chol.LinearSolverChol_DDRM;

/** Short forms of the small dense algebra. No argument is changed unless it says so. */
public final class Matrices {
  private Matrices() {}

  /** The matrix as {@code float[row][column]}, for {@link Kernels}. */
  public static float[][] floats(DMatrixRMaj a) {
    float[][] rows = new float[a.numRows][a.numCols];
    for (int i = 0; i < a.numRows; i++) {
      for (int j = 0; j < a.numCols; j++) {
        rows[i][j] = (float) a.unsafe_get(i, j);
      }
    }
    return rows;
  }

  /** Aᵀ. */
  public static DMatrixRMaj transpose(DMatrixRMaj a) {
    return CommonOps_DDRM.transpose(a, null);
  }

  /** A B. */
  public static DMatrixRMaj times(DMatrixRMaj a, DMatrixRMaj b) {
    return CommonOps_DDRM.mult(a, b, null);
  }

  /** Aᵀ B. */
  public static DMatrixRMaj inner(DMatrixRMaj a, DMatrixRMaj b) {
    return CommonOps_DDRM.multTransA(a, b, null);
  }

  /** (G + ridge · I)⁻¹, for a positive semidefinite G and a ridge above its rounding. */
  public static DMatrixRMaj inverse(DMatrixRMaj gram, double ridge) {
    DMatrixRMaj inverse = gram.copy();
    for (int k = 0; k < gram.numRows; k++) {
      inverse.add(k, k, ridge);
    }
    LinearSolverChol_DDRM solver = new LinearSolverChol_DDRM(new CholeskyDecompositionInner_DDRM());
    if (!solver.setA(inverse.copy())) {
      throw new IllegalArgumentException("The matrix is not positive definite.");
    }
    solver.invert(inverse);
    return inverse;
  }

  /** The sum of the products of matching entries: trace(Aᵀ B). */
  public static double dot(DMatrixRMaj a, DMatrixRMaj b) {
    double sum = 0;
    for (int i = 0; i < a.getNumElements(); i++) {
      sum += a.data[i] * b.data[i];
    }
    return sum;
  }

  /** A copy of column {@code j}. */
  public static double[] column(DMatrixRMaj a, int j) {
    double[] values = new double[a.numRows];
    for (int i = 0; i < values.length; i++) {
      values[i] = a.get(i, j);
    }
    return values;
  }

  /** Overwrites column {@code j} of {@code a}. */
  public static void setColumn(DMatrixRMaj a, int j, double[] values) {
    for (int i = 0; i < values.length; i++) {
      a.set(i, j, values[i]);
    }
  }

  /** A with one more column. */
  public static DMatrixRMaj append(DMatrixRMaj a, double[] column) {
    DMatrixRMaj wider = new DMatrixRMaj(a.numRows, a.numCols + 1);
    CommonOps_DDRM.insert(a, wider, 0, 0);
    setColumn(wider, a.numCols, column);
    return wider;
  }

  /** Scales each nonzero column of {@code a} to length 1, in place; returns the old lengths. */
  public static double[] normaliseColumns(DMatrixRMaj a) {
    double[] lengths = new double[a.numCols];
    for (int j = 0; j < a.numCols; j++) {
      lengths[j] = Vectors.norm(column(a, j));
      for (int i = 0; i < a.numRows && lengths[j] > 0; i++) {
        a.set(i, j, a.get(i, j) / lengths[j]);
      }
    }
    return lengths;
  }

  /** Sets the negative entries of {@code a} to zero, in place, and returns it. */
  public static DMatrixRMaj clip(DMatrixRMaj a) {
    for (int i = 0; i < a.getNumElements(); i++) {
      a.data[i] = Math.max(0, a.data[i]);
    }
    return a;
  }

  /** The matrix with these columns, of which there may be none. */
  public static DMatrixRMaj ofColumns(int rows, double[][] columns) {
    DMatrixRMaj matrix = new DMatrixRMaj(rows, columns.length);
    for (int j = 0; j < columns.length; j++) {
      setColumn(matrix, j, columns[j]);
    }
    return matrix;
  }

  /** The matrix with these columns, of which there is at least one. */
  public static DMatrixRMaj ofColumns(double[][] columns) {
    return ofColumns(columns[0].length, columns);
  }

  /** A copy of each column. */
  public static double[][] columns(DMatrixRMaj a) {
    return transpose(a).get2DData();
  }
}
