package nmfunmix.linalg;

import java.util.ArrayList;
import java.util.List;
import org.ejml.data.DMatrixRMaj;

/** An orthonormal basis that grows by Gram–Schmidt and passes over dependent vectors. */
public final class Orthobasis {
  private final int length;
  private final double tolerance;
  private final List<double[]> vectors = new ArrayList<>();

  /**
   * An empty basis.
   *
   * @param length of the vectors
   * @param tolerance a vector is dependent if at most this share of its length is outside the span
   */
  public Orthobasis(int length, double tolerance) {
    this.length = length;
    this.tolerance = tolerance;
  }

  /** A basis for the columns of {@code a}, taken in order. */
  public static Orthobasis of(DMatrixRMaj a, double tolerance) {
    Orthobasis basis = new Orthobasis(a.numRows, tolerance);
    for (int j = 0; j < a.numCols; j++) {
      basis.add(Matrices.column(a, j));
    }
    return basis;
  }

  public int size() {
    return vectors.size();
  }

  /** Basis vector {@code k} itself, not a copy. */
  public double[] vector(int k) {
    return vectors.get(k);
  }

  /** Extends the span to hold {@code v}; false if it already did. */
  public boolean add(double[] v) {
    double[] rest = residual(v);
    double norm = Vectors.norm(rest);
    if (size() == length || !(norm > tolerance * Vectors.norm(v))) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      rest[i] /= norm;
    }
    vectors.add(rest);
    return true;
  }

  /** The part of {@code v} that is orthogonal to the span. */
  public double[] residual(double[] v) {
    double[] rest = v.clone();
    for (int pass = 0; pass < 2; pass++) { // The second pass removes the first one's rounding.
      for (double[] q : vectors) {
        double along = Vectors.dot(q, rest);
        for (int i = 0; i < length; i++) {
          rest[i] -= along * q[i];
        }
      }
    }
    return rest;
  }

  /** The basis as columns. */
  public DMatrixRMaj toMatrix() {
    DMatrixRMaj q = new DMatrixRMaj(length, size());
    for (int k = 0; k < size(); k++) {
      Matrices.setColumn(q, k, vector(k));
    }
    return q;
  }
}
