package nmfunmix.unmix.smooth;

import nmfunmix.UsageException;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.abundance.TileSink;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * Smooths maps but keeps their edges: minimises the added misfit plus λ Σₖ Σ |∇hₖ| over h ≥ 0
 * (Gillis, <i>Nonnegative Matrix Factorization</i>, section 5.3). The misfit and the gradient are
 * both in units of the local noise, so one λ suits dim and bright images, and clean data is barely
 * changed.
 *
 * <p>Each plane is solved in overlapping squares, so memory does not grow with the image.
 *
 * @param strength λ
 */
public record TotalVariation(double strength) {
  /**
   * Near the least abundance error on simulated cells, spots and filaments at 30 to 300 photons.
   */
  public static final double DEFAULT_STRENGTH = 0.4;

  private static final int SIDE = 224;

  /** Farther off than this, a pixel has next to no effect. */
  private static final int MARGIN = 16;

  /**
   * What to smooth.
   *
   * @param spectra [component][band], none all zero
   * @param maps one band per component; NaN where a pixel is unsolved
   * @param means the mean of each map
   */
  public record Maps(double[][] spectra, NoiseModel noise, Cube maps, double[] means) {}

  /** Refuses a negative strength. */
  public TotalVariation {
    if (!(strength >= 0 && strength <= 1000)) {
      throw new UsageException("The smoothing must be between 0 and 1000, not " + strength + ".");
    }
  }

  /** Writes the smoothed maps to the sink. */
  public void smooth(Maps given, TileSink sink, Workers workers) {
    DataTerm data = new DataTerm(given.spectra, given.noise, given.means);
    Grid grid = given.maps.grid();
    int across = (grid.width() + SIDE - 1) / SIDE;
    int squares = across * ((grid.height() + SIDE - 1) / SIDE);
    for (int plane = 0; plane < grid.planes(); plane++) {
      long origin = (long) plane * grid.planePixels();
      double before = plane;
      workers.forEach(
          squares,
          square -> {
            workers.report("Smoothing maps", (before + (double) square / squares) / grid.planes());
            Span xs = Span.of(square % across, grid.width());
            Span ys = Span.of(square / across, grid.height());
            Patch patch = read(given, data, origin, xs, ys);
            patch.smooth((float) strength);
            write(patch, data, origin, grid.width(), xs, ys, sink);
          });
    }
  }

  /** Along one axis: a square runs from {@code from} to {@code to}, and with margins further. */
  private record Span(int first, int from, int to, int end) {
    static Span of(int index, int length) {
      int from = index * SIDE;
      int to = Math.min(length, from + SIDE);
      return new Span(Math.max(0, from - MARGIN), from, to, Math.min(length, to + MARGIN));
    }
  }

  private static Patch read(Maps given, DataTerm data, long origin, Span xs, Span ys) {
    int width = xs.end - xs.first;
    Patch patch = new Patch(data, width, ys.end - ys.first);

    for (int y = 0; y < patch.h.length; y++) {
      long first = origin + (long) (ys.first + y) * given.maps.grid().width() + xs.first;
      float[][] h = patch.h[y];
      given.maps.read(first, width, h);
      for (int k = 0; k < h.length; k++) {
        for (int x = 0; x < width; x++) {
          patch.unsolved[y][x] |= Float.isNaN(h[k][x]);
          h[k][x] = patch.unsolved[y][x] ? 0 : h[k][x] / data.units[k];
        }
      }
      data.centre(h, width, patch.right[y]);
    }
    return patch;
  }

  private static void write(
      Patch patch, DataTerm data, long origin, int stride, Span xs, Span ys, TileSink sink) {
    float[][] row = new float[data.units.length][xs.to - xs.from];
    for (int y = ys.from; y < ys.to; y++) {
      for (int k = 0; k < row.length; k++) {
        for (int x = xs.from; x < xs.to; x++) {
          boolean unsolved = patch.unsolved[y - ys.first][x - xs.first];
          float value = patch.h[y - ys.first][k][x - xs.first] * data.units[k];
          row[k][x - xs.from] = unsolved ? Float.NaN : value;
        }
      }
      sink.write(origin + (long) y * stride + xs.from, row[0].length, row);
    }
  }
}
