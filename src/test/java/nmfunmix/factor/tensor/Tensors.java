package nmfunmix.factor.tensor;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import nmfunmix.factor.Convergence;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.dense.row.RandomMatrices_DDRM;

/** Seeded tensors of known factors. */
public final class Tensors {
  private Tensors() {}

  /** Uniform factors, each raised by {@code likeness}, which makes them ill-conditioned. */
  public static Decomposition random(Unfolding axes, int rank, double likeness, long seed) {
    Random random = new Random(seed);
    List<Tiles> factors =
        Stream.concat(axes.rows().stream(), axes.columns().stream())
            .map(
                n ->
                    Tiles.of(
                        RandomMatrices_DDRM.rectangle(rank, n, likeness, 1 + likeness, random)))
            .toList();
    return new Decomposition(axes, factors, new Convergence(0, 0, true));
  }

  /** Ill-conditioned like real data: heavily overlapping peaks on all axes but the last. */
  public static Decomposition peaked(Unfolding axes, int rank, long seed) {
    List<Tiles> factors = new ArrayList<>(random(axes, rank, 0, seed).factors());
    for (int axis = 0; axis < factors.size() - 1; axis++) {
      int length = factors.get(axis).columns();
      factors.set(axis, Tiles.of(Matrices.transpose(RandomMatrices.peaks(length, rank, 0.9))));
    }
    return new Decomposition(axes, factors, new Convergence(0, 0, true));
  }

  /** The unfolded tensor. */
  public static Tiles matrix(Decomposition parts) {
    return Products.times(parts.w(), parts.h(), Workers.SERIAL);
  }
}
