package nmfunmix.cube;

/** The axis of a hyperstack that holds the bands. */
public enum Axis {
  /** The one that the image itself points to. */
  AUTO,
  C,
  Z,
  T
}
