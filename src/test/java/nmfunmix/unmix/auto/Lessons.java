package nmfunmix.unmix.auto;

import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Grid;
import nmfunmix.factor.Known;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.Scene;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Learnt;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.noise.NoiseModel;

/** Runs the linear branch of auto on simulated scenes, with their true noise model. */
public final class Lessons {
  private Lessons() {}

  public static Lesson of(Scene scene) {
    return of(scene, scene.rank(), Known.NONE);
  }

  public static Lesson of(Scene scene, int rank, Known known) {
    return new Lesson(scene.cube(), scene.noise(), rank, known, 0, 0, Workers.SERIAL);
  }

  /** A lesson on one row-major plane of the given width; the values are [band][pixel]. */
  public static Lesson of(float[][] values, int width, NoiseModel noise, int rank) {
    ArrayCube cube =
        new ArrayCube(
            Grid.of(width, values[0].length / width), Bands.numbered(values.length), values);
    return new Lesson(cube, noise, rank, Known.NONE, 0, 0, Workers.SERIAL);
  }

  public static Learnt learn(Lesson lesson) {
    return new LinearMixing(lesson).learn();
  }

  public static double[][] spectra(Learnt learnt) {
    return learnt.endmembers().stream().map(Endmember::spectrum).toArray(double[][]::new);
  }

  /** The mean angle to the truth of a blind run at the true rank. */
  public static double error(Scene scene) {
    return scene.meanAngle(spectra(learn(of(scene))));
  }
}
