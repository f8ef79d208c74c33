package nmfunmix.sim;

import ij.ImagePlus;
import ij.ImageStack;
import ij.io.FileSaver;
import ij.process.FloatProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.Spectra;
import nmfunmix.io.spectra.SpectraFiles;

/** Makes the files in {@code sample-images}. Run it from the project's root. */
public final class SampleFiles {
  private static final List<String> STAINS = List.of("Nuclei", "Filaments", "Vesicles", "Membrane");

  private static final Recipe LAMBDA_STACK =
      Recipe.fluorescence()
          .size(176, 176)
          .bands(20)
          .crowding(0.4)
          .detector(Detector.photons(600).gain(8).offset(100).readNoise(4))
          .seed(3);

  private static final Recipe REFLECTANCE_CUBE =
      Recipe.reflectance()
          .specimen(Specimen.LANDSCAPE)
          .variability(0.01)
          .size(100, 100)
          .bands(60)
          .detector(Detector.decibels(35).rounded(true))
          .seed(2);

  private SampleFiles() {}

  public static void main(String[] args) throws IOException {
    write(Path.of("sample-images"));
  }

  static void write(Path folder) throws IOException {
    Path controls = Files.createDirectories(folder.resolve("controls"));
    Scene cells = LAMBDA_STACK.build();
    save(cells.cube(), 0.4, "micron", folder.resolve("lambda-stack.tif"));
    SpectraFiles.write(
        new Spectra(cells.spectra().bands(), STAINS, cells.spectra().values()),
        folder.resolve("lambda-stack-spectra.csv"));
    for (int k = 0; k < STAINS.size(); k++) {
      Scene control = LAMBDA_STACK.size(48, 48).only(k).build();
      save(control.cube(), 0.4, "micron", controls.resolve(STAINS.get(k) + ".tif"));
    }
    Scene land = REFLECTANCE_CUBE.build();
    save(land.cube(), 20, "m", folder.resolve("reflectance-cube.tif"));
    SpectraFiles.write(land.spectra(), folder.resolve("reflectance-cube-spectra.csv"));
  }

  private static void save(ArrayCube cube, double pixelSize, String unit, Path file)
      throws IOException {
    ImageStack stack = new ImageStack();
    List<String> labels = BandLabels.of(cube.bands());
    for (int band = 0; band < labels.size(); band++) {
      FloatProcessor plane =
          new FloatProcessor(cube.grid().width(), cube.grid().height(), cube.values()[band]);
      stack.addSlice(labels.get(band), plane.convertToShortProcessor(false));
    }
    ImagePlus image = new ImagePlus(file.getFileName().toString(), stack);
    image.getCalibration().setUnit(unit);
    image.getCalibration().pixelWidth = pixelSize;
    image.getCalibration().pixelHeight = pixelSize;
    // A plain stack has one display range, so the bands' brightness compares as one scrolls.
    image.setDisplayRange(
        0, Arrays.stream(cube.values()).mapToDouble(Canvas::bright).max().orElseThrow());
    if (!new FileSaver(image).saveAsTiffStack(file.toString())) {
      throw new IOException("Cannot write " + file);
    }
  }
}
