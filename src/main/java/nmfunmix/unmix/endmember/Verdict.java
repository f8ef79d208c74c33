package nmfunmix.unmix.endmember;

/** Whether the data pin an endmember down. */
public enum Verdict {
  /** It was given and held fixed. */
  GIVEN,
  /** Some pixels hold it alone. */
  PURE_PIXELS,
  /** It is never pure, but enough pixels lack each of the others. */
  SCATTERED,
  /** Another spectrum, with more or less of one other endmember in it, would fit as well. */
  MAY_BE_MIXED,
  /** Its pixels are too noisy, or vary too much, to pin it down. */
  UNCERTAIN,
  /** The image is explained as well without it. */
  REDUNDANT,
  NOT_ASSESSED
}
