package nmfunmix.unmix.learn;

/** Whether the data pin an endmember down. */
public enum Verdict {
  /** It was given and held fixed. */
  GIVEN,
  /** Some pixels hold it alone. */
  PURE_PIXELS,
  /** The mixtures meet the necessary condition for being sufficiently scattered. */
  SCATTERED,
  /** Another spectrum, with more or less of one other endmember in it, would fit as well. */
  MAY_BE_MIXED,
  /** The image is explained as well without it. */
  REDUNDANT,
  NOT_ASSESSED
}
