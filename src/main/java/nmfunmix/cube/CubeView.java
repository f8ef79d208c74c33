package nmfunmix.cube;

/** A cube computed from another as it is read, by default on the same grid and bands. */
public interface CubeView extends Cube {
  Cube source();

  @Override
  default Grid grid() {
    return source().grid();
  }

  @Override
  default Bands bands() {
    return source().bands();
  }
}
