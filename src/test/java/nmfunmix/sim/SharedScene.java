package nmfunmix.sim;

import java.util.List;
import nmfunmix.Shared;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Spectra;
import nmfunmix.io.image.ImageFiles;
import nmfunmix.io.spectra.SpectraFiles;

/** A scene of the reference data, in memory, with its reference spectra. */
public record SharedScene(ArrayCube cube, Spectra spectra) {
  /** Every scene, the real ones first. */
  public static final List<String> NAMES =
      List.of(
          "samson",
          "jasper",
          "urban",
          "cells",
          "fluo-bright",
          "fluo-dim",
          "fluo-fine",
          "fluo-colocalised",
          "fluo-camera",
          "fluo-four-channel",
          "minerals-mixed",
          "minerals-patches");

  /** Loads a scene such as "samson"; skips the calling test where it is absent. */
  public static SharedScene load(String name) {
    try (Cube cube = ImageFiles.open(Shared.path("scenes/" + name + "/cube.tif"), Axis.AUTO)) {
      int pixels = Math.toIntExact(cube.grid().pixels());
      float[][] values = new float[cube.bands().count()][pixels];
      cube.read(0, pixels, values);
      return new SharedScene(
          new ArrayCube(cube.grid(), cube.bands(), values),
          SpectraFiles.read(Shared.path("scenes/" + name + "/spectra.csv")));
    }
  }

  public int rank() {
    return spectra.count();
  }

  /** The mean angle, in degrees, from the found spectra, [spectrum][band], to the reference. */
  public double meanAngle(double[][] found) {
    return Score.meanAngle(found, spectra.values());
  }
}
