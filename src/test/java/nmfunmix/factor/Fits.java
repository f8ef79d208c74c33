package nmfunmix.factor;

import ij.ImageStack;
import ij.io.Opener;
import ij.process.ImageProcessor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.IntStream;
import nmfunmix.Shared;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.Score;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** Matrices to factorize, and scores for the factors. */
public final class Fits {
  private Fits() {}

  /** A reference stack, one slice a row. */
  public static Tiles stack(String name) {
    ImageStack stack = new Opener().openImage(Shared.path(name).toString()).getStack();
    Tiles x = new Tiles(stack.size(), stack.getWidth() * stack.getHeight());
    for (int row = 0; row < x.rows(); row++) {
      ImageProcessor slice = stack.getProcessor(row + 1);
      for (int column = 0; column < x.columns(); column++) {
        x.set(row, column, slice.getf(column));
      }
    }
    return x;
  }

  /** A reference table without its header and its first column. */
  public static DMatrixRMaj table(String name) {
    try {
      return new DMatrixRMaj(
          Files.readAllLines(Shared.path(name)).stream()
              .skip(1)
              .map(line -> Arrays.stream(line.split(",")).skip(1))
              .map(cells -> cells.mapToDouble(Double::parseDouble).toArray())
              .toArray(double[][]::new));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Tiles transposed(Tiles x) {
    return Tiles.of(Matrices.transpose(x.toMatrix()));
  }

  /** ‖X − offset − W H‖ / ‖X‖. */
  public static double error(Tiles x, Factors factors) {
    DMatrixRMaj rest = x.toMatrix();
    for (int i = 0; i < rest.getNumElements() && factors.offset().length > 0; i++) {
      rest.data[i] -= factors.offset()[i / rest.numCols];
    }
    CommonOps_DDRM.multAdd(-1, factors.w(), factors.h().toMatrix(), rest);
    return Math.sqrt(Matrices.dot(rest, rest) / Products.squaredNorm(x, Workers.SERIAL));
  }

  /** The mean angle in degrees between columns, under the best matching. */
  public static double angle(DMatrixRMaj found, DMatrixRMaj truth) {
    return Score.meanAngle(columns(found), columns(truth));
  }

  public static double[][] columns(DMatrixRMaj w) {
    return IntStream.range(0, w.numCols)
        .mapToObj(k -> Matrices.column(w, k))
        .toArray(double[][]::new);
  }

  /** The problem with these spectra given. */
  public static Problem knowing(Problem blind, KnownSpectra known) {
    return new Problem(
        blind.x(), blind.rank(), known, blind.seed(), blind.stopping(), blind.workers());
  }
}
