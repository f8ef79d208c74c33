package nmfunmix.factor;

/** A way to factorize X ≈ W H. An implementation is an immutable record of its own options. */
public interface Model {
  /** Learns the factors. The problem's matrix is not changed. */
  Factors fit(Problem problem);
}
