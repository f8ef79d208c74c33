package nmfunmix.cube;

/**
 * A cube held in memory as one array per band. The arrays are not copied.
 *
 * @param values [band][pixel]
 */
public record ArrayCube(Grid grid, Bands bands, float[][] values) implements Cube {
  @Override
  public void read(long first, int count, float[][] into) {
    for (int band = 0; band < values.length; band++) {
      System.arraycopy(values[band], (int) first, into[band], 0, count);
    }
  }
}
