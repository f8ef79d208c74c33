package nmfunmix.unmix.abundance;

import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;

/**
 * The number, from 1, of each pixel's dominant component: 0 without signal, NaN where unsolved.
 *
 * @param source the abundances
 */
public record DominantComponent(Cube source) implements CubeView {
  @Override
  public Bands bands() {
    return Bands.numbered(1);
  }

  @Override
  public void read(long first, int count, float[][] into) {
    float[][] amounts = new float[source.bands().count()][count];
    source.read(first, count, amounts);
    for (int i = 0; i < count; i++) {
      float most = 0;
      into[0][i] = Float.isNaN(amounts[0][i]) ? Float.NaN : 0;
      for (int k = 0; k < amounts.length; k++) {
        if (amounts[k][i] > most) {
          most = amounts[k][i];
          into[0][i] = (float) (k + 1);
        }
      }
    }
  }
}
