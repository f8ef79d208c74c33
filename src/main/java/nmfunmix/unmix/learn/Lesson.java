package nmfunmix.unmix.learn;

import nmfunmix.cube.Cube;
import nmfunmix.factor.Known;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * What to learn from.
 *
 * @param cube in the image's units, offset included; excluded and dead bands are gone, and masked,
 *     infinite and saturated samples are NaN
 * @param rank the number of endmembers, known ones included
 * @param pool the side of the box in which neighbours are pooled; 0 to choose it from the image
 */
public record Lesson(
    Cube cube, NoiseModel noise, int rank, Known known, int pool, long seed, Workers workers) {
  public Lesson withPool(int side) {
    return new Lesson(cube, noise, rank, known, side, seed, workers);
  }
}
