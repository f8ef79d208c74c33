package nmfunmix.unmix.abundance;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import org.jspecify.annotations.Nullable;

/** Solves one tile after another, and holds the results of the last. One per thread. */
final class TileFit {
  /** Scoring steps from the least-squares fit: more bring the maps no closer to the truth. */
  private static final int PHOTON_STEPS = 2;

  /** Pixels with gaps start from zero; a second least-squares step mends the first's rounding. */
  private static final int EXTRA_GAP_STEPS = 2;

  /** Samples up to this size can be squared and summed in floats. */
  private static final float LARGEST = 0x1p56f;

  /** In the units of {@link WhitenedSystem}. */
  final float[][] h;

  final float[][] abundances;
  final float[][] errors;
  final Misfit misfit;

  /** Per pixel, ‖x‖² over its usable samples. */
  final float[] energy = new float[Tiles.WIDTH];

  /** Per pixel, the share of its bands that are usable; 0 if it was not solved. */
  final float[] usable = new float[Tiles.WIDTH];

  private final WhitenedSystem system;
  private final Constraints constraints;
  private final @Nullable AbundanceSource source;
  private final TileSolver start;
  private final int steps;
  private final int fewestBands;
  private final int[] unsolved = new int[Tiles.WIDTH];
  private int unsolvedCount;

  // Large, and not needed by every job.
  private @Nullable FisherScoring scoring;
  private @Nullable Gaps gaps;
  private @Nullable StandardErrors standardErrors;

  TileFit(WhitenedSystem system, Constraints constraints, @Nullable AbundanceSource source) {
    this.system = system;
    this.constraints = constraints;
    this.source = source;
    h = Tiles.workspace(system.rank);
    abundances = Tiles.workspace(system.rank);
    errors = Tiles.workspace(system.rank);
    misfit = new Misfit(system);
    start = system.reweighted ? new RidgeWarmStart(system.w) : new Nnls(system.w);
    steps = system.reweighted ? PHOTON_STEPS : 0;
    int unknowns = system.rank - (constraints.sumToOne() ? 1 : 0);
    if (constraints.maxComponents() > 0) {
      unknowns = Math.min(unknowns, constraints.maxComponents() + 1);
    }
    fewestBands = Math.max(1, unknowns);
  }

  /** Solves a tile, and turns its samples into y, with any missing one at its fitted value. */
  void solve(long first, int count, float[][] tile, boolean withErrors) {
    Gaps partial = prepare(count, tile);
    if (partial != null) {
      for (float[] row : partial.h) {
        Arrays.fill(row, 0, partial.count, 0);
      }
      scoring()
          .refine(partial.y, partial.present, partial.count, partial.h, steps + EXTRA_GAP_STEPS);
      partial.fill(tile);
    }
    if (source == null) {
      fit(count, tile, partial);
    } else {
      adopt(source, first, count, tile, partial);
    }
    misfit.measure(tile, h, usable, count);
    if (withErrors) {
      findErrors(count, partial);
    }
    for (int p = 0; p < unsolvedCount; p++) {
      misfit.values[unsolved[p]] = 0;
      misfit.squares[unsolved[p]] = 0;
      setColumn(abundances, unsolved[p], 0);
    }
  }

  /** Sets all results of the pixels that were not solved to NaN; until then they are 0. */
  void markUnsolved() {
    for (int p = 0; p < unsolvedCount; p++) {
      misfit.values[unsolved[p]] = Float.NaN;
      setColumn(abundances, unsolved[p], Float.NaN);
      setColumn(errors, unsolved[p], Float.NaN);
    }
  }

  int unsolvedCount() {
    return unsolvedCount;
  }

  private void fit(int count, float[][] y, @Nullable Gaps partial) {
    start.solve(y, count, h);
    if (system.reweighted || !constraints.equals(Constraints.NONE)) {
      scoring().refine(y, system.complete, count, h, steps);
    }
    if (partial != null) {
      partial.scatter(partial.h, h);
    }
    system.toAbundances(h, count, abundances);
  }

  private void adopt(
      AbundanceSource from, long first, int count, float[][] y, @Nullable Gaps partial) {
    from.fill(first, y, count, abundances);
    for (int i = 0; i < count; i++) {
      float sum = 0;
      for (float[] row : abundances) {
        sum += row[i];
      }
      if (!Float.isFinite(sum)) {
        giveUp(y, i);
        setColumn(abundances, i, 0);
      }
    }
    system.fromAbundances(abundances, count, h);
    if (partial != null) {
      partial.take(h);
      partial.fill(y);
    }
  }

  private void findErrors(int count, @Nullable Gaps partial) {
    if (standardErrors == null) {
      standardErrors = new StandardErrors(system, constraints.sumToOne());
    }
    standardErrors.compute(h, system.complete, count, errors);
    if (partial != null) {
      standardErrors.compute(partial.h, partial.present, partial.count, partial.errors);
      partial.scatter(partial.errors, errors);
    }
    system.toAbundances(errors, count, errors);
  }

  /** Turns x into y. Returns the pixels that lack samples but can be solved, if there are any. */
  private @Nullable Gaps prepare(int count, float[][] tile) {
    float saturation = (float) system.noise.saturation();
    for (int b = 0; Float.isFinite(saturation) && b < system.bands; b++) {
      dropClipped(saturation, count, tile[b]);
    }
    Kernels.columnSquares(tile, count, energy);
    Arrays.fill(usable, 0, count, 1);
    unsolvedCount = 0;
    Gaps partial = Double.isFinite(Kernels.sum(energy, count)) ? null : findGaps(count, tile);
    for (int b = 0; b < system.bands; b++) {
      float offset = (float) system.noise.offset()[b];
      if (offset != 0 || system.scale[b] != 1) {
        shift(offset, system.scale[b], count, tile[b]);
      }
    }
    if (partial == null || partial.count == 0) {
      return null;
    }
    partial.gather(tile);
    return partial;
  }

  /** Without a branch: 0 / 0 is NaN, and 0 over anything else adds nothing. */
  private static void dropClipped(float saturation, int count, float[] row) {
    for (int i = 0; i < count; i++) {
      float headroom = saturation - row[i];
      row[i] += 0 / (headroom + Math.abs(headroom));
    }
  }

  private static void shift(float offset, float scale, int count, float[] row) {
    for (int i = 0; i < count; i++) {
      row[i] = scale * (row[i] - offset);
    }
  }

  private Gaps findGaps(int count, float[][] tile) {
    if (gaps == null) {
      gaps = new Gaps(system);
    }
    gaps.count = 0;
    for (int i = 0; i < count; i++) {
      if (!Float.isFinite(energy[i])) {
        int present = 0;
        energy[i] = 0;
        for (float[] band : tile) {
          // A no-data value such as −3.4e38 is no more usable than an infinity.
          if (Math.abs(band[i]) < LARGEST) {
            present++;
            energy[i] += band[i] * band[i];
          } else {
            band[i] = Float.NaN;
          }
        }
        if (present >= fewestBands) {
          usable[i] = (float) present / tile.length;
          gaps.pixels[gaps.count++] = i;
        } else {
          giveUp(tile, i);
        }
      }
    }
    return gaps;
  }

  private void giveUp(float[][] tile, int pixel) {
    if (usable[pixel] > 0) {
      unsolved[unsolvedCount++] = pixel;
    }
    usable[pixel] = 0;
    energy[pixel] = 0;
    setColumn(tile, pixel, 0);
  }

  private static void setColumn(float[][] rows, int pixel, float value) {
    for (float[] row : rows) {
      row[pixel] = value;
    }
  }

  private FisherScoring scoring() {
    if (scoring == null) {
      scoring = new FisherScoring(system, constraints);
    }
    return scoring;
  }
}
