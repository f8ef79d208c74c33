package nmfunmix.linalg;

/** The law of the eigenvalues of a sample covariance of white noise. */
public final class MarchenkoPastur {
  private MarchenkoPastur() {}

  /** The greatest eigenvalue, in noise variances, among this many independent observations. */
  public static double edge(int dimensions, double observations) {
    return Math.pow(1 + Math.sqrt(dimensions / observations), 2);
  }
}
