package nmfunmix.factor.minvol;

/**
 * Measures of the volume of W, in terms of its singular values σ (Ang, <i>Nonnegative Matrix and
 * Tensor Factorizations</i>, thesis defence, part I).
 */
public enum Volume {
  /** Σ log(σ² + δ): the least swayed by very large and very small σ. */
  LOGDET,
  /** Π (σ² + δ). */
  DET,
  /** Σ σ². */
  FROBENIUS,
  /** Σ σ. */
  NUCLEAR,
  /** Σ (σ² + δ)<sup>p/2</sup>, the smooth Schatten-p norm. */
  SCHATTEN
}
