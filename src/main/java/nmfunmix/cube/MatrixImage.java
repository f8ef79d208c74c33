package nmfunmix.cube;

import nmfunmix.Limits;
import nmfunmix.UnmixException;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * A picture or a table that is itself the matrix, such as a chromatogram, a spectrogram or a
 * kymograph, as a cube. Its pixels lie in a line, and each further picture of a stack adds a line.
 */
public final class MatrixImage {
  /** Samples copied at a time. */
  private static final int RUN = 32;

  private MatrixImage() {}

  /** A copy of the pictures, which are all the bands and planes of {@code image}, in that order. */
  public static CubeBuffer of(Cube image, Layout layout, Workers workers) {
    Grid grid = image.grid();
    boolean rows = layout == Layout.ROWS;
    int bands = rows ? grid.height() : grid.width();
    int length = rows ? grid.width() : grid.height();
    if (bands > Limits.BANDS) {
      throw new UnmixException(
          "The picture has "
              + bands
              + (rows ? " rows" : " columns")
              + " and the limit for bands is "
              + Limits.BANDS
              + ": choose the other of the layouts rows and columns, or bin it.");
    }
    int channels = image.bands().count();
    CubeBuffer matrix =
        CubeBuffer.allocate(Grid.of(length, grid.planes() * channels), Bands.numbered(bands));
    try {
      for (int plane = 0; plane < grid.planes(); plane++) {
        for (int from = 0; from < length; from += RUN) {
          workers.checkCancelled();
          int count = Math.min(RUN, length - from);
          float[][][] tiles = cut(image, plane, rows, from, count);
          for (int channel = 0; channel < channels; channel++) {
            matrix.write(
                ((long) plane * channels + channel) * length + from, count, tiles[channel]);
          }
        }
      }
      return matrix;
    } catch (RuntimeException e) {
      matrix.close();
      throw e;
    }
  }

  /** The numbers of a table that was read as spectra: a column each, and a row for each band. */
  public static Cube of(Spectra table, Layout layout) {
    DMatrixRMaj columns = new DMatrixRMaj(table.values());
    return layout == Layout.ROWS
        ? new ArrayCube(
            Grid.of(table.count(), 1), table.bands(), Matrices.floats(Matrices.transpose(columns)))
        : new ArrayCube(
            Grid.of(columns.numCols, 1), Bands.numbered(table.count()), Matrices.floats(columns));
  }

  /** As [channel][band][sample]: {@code count} samples of each picture in one plane. */
  private static float[][][] cut(Cube image, int plane, boolean rows, int from, int count) {
    Grid grid = image.grid();
    int channels = image.bands().count();
    long origin = (long) plane * grid.planePixels();
    float[][][] tiles = new float[channels][rows ? grid.height() : grid.width()][count];
    float[][] line = new float[channels][rows ? count : grid.width()];
    for (int y = 0; y < (rows ? grid.height() : count); y++) {
      long first = rows ? (long) y * grid.width() + from : (long) (from + y) * grid.width();
      image.read(origin + first, line[0].length, line);
      for (int channel = 0; channel < channels; channel++) {
        for (int x = 0; x < line[0].length; x++) {
          tiles[channel][rows ? y : x][rows ? x : y] = line[channel][x];
        }
      }
    }
    return tiles;
  }
}
