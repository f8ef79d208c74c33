package nmfunmix.bench;

import ij.ImagePlus;
import ij.ImageStack;
import ij.io.FileSaver;
import java.nio.file.Path;
import java.util.List;
import nmfunmix.command.Action;
import nmfunmix.command.Jobs;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.BandLabels;
import nmfunmix.io.spectra.SpectraFiles;
import nmfunmix.sim.Scene;

/** A benchmark's image, as a file and as ImageJ holds it: 16-bit if its values are counts. */
record Input(String name, int rank, Path file, Path spectra, ImagePlus image) {
  static Input of(String name, Scene scene, Path folder) {
    Path spectra = folder.resolve(name + ".csv");
    SpectraFiles.write(scene.spectra(), spectra);
    ArrayCube cube = scene.cube();
    boolean counts = scene.noise().gain() > 0;
    ImageStack stack = new ImageStack(cube.grid().width(), cube.grid().height());
    List<String> labels = BandLabels.of(cube.bands());
    for (int band = 0; band < labels.size(); band++) {
      float[] values = cube.values()[band];
      short[] shorts = new short[values.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = Math.max(0, values[i]); // The peers refuse negative values.
        shorts[i] = (short) values[i];
      }
      stack.addSlice(labels.get(band), counts ? shorts : values);
    }
    ImagePlus image = new ImagePlus(name, stack);
    Path file = folder.resolve(name + ".tif");
    new FileSaver(image).saveAsTiff(file.toString());
    return new Input(name, scene.rank(), file, spectra, image);
  }

  /** Seconds for a command in this warm Java, from the open image to results in memory. */
  double warm(int runs, Action action, String... options) {
    return Clock.best(runs, () -> Jobs.call(action, image, options).close());
  }

  /** Runs {@code ./unmix} in a fresh Java, with its results in {@link #results}. */
  void unmix(Object... words) {
    Clock.run(
        "",
        "./unmix",
        words[0],
        file,
        List.of(words).subList(1, words.length),
        "--out",
        results(),
        "--overwrite");
  }

  Path results() {
    return file.resolveSibling(name + "-results");
  }
}
