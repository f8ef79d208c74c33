package nmfunmix.bench;

import ij.gui.Roi;
import ij.io.RoiEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import nmfunmix.command.Action;
import nmfunmix.command.Jobs;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.io.image.EnviWriter;
import nmfunmix.io.image.ImageStacks;
import nmfunmix.job.Host;
import nmfunmix.job.MacroText;
import nmfunmix.job.Request;
import nmfunmix.linalg.Workers;

/**
 * Times every feature through the API, a macro and the command line. The yardstick is the default
 * run on the same image through the same interface, and no feature should take over three times as
 * long.
 */
final class FeatureTimes {
  private static final double TARGET = 1 / 3.0;

  private final Gaps gaps = new Gaps();
  private final Path folder;

  private record Feature(Action action, List<String> options) {
    static Feature of(Action action, String... options) {
      return new Feature(action, List.of(options));
    }

    String label() {
      return "`"
          + action.word()
          + " "
          + String.join(" ", options).replaceAll("\\S*[/\\\\]\\S*", "…").strip()
          + "`";
    }
  }

  FeatureTimes(Path folder) {
    this.folder = folder;
  }

  void print(Input small, Input large) throws IOException {
    for (Input input : List.of(small, large)) {
      List<Feature> features = features(input);
      input.warm(4, Action.RUN);
      double[] api = features.stream().mapToDouble(feature -> inThisJava(input, feature)).toArray();
      add("API", input, features, api);
      add("macro", input, features, inMacro(input, features));
      add(
          "command line",
          input,
          features,
          features.stream().mapToDouble(f -> inFreshJava(input, f)).toArray());
    }
    files(large);
    gaps.print("Default run");
  }

  private List<Feature> features(Input input) {
    String rank = "rank=" + input.rank();
    String spectra = "spectra=" + input.spectra();
    List<Feature> features = new ArrayList<>(List.of(Feature.of(Action.RUN)));
    for (String method : Jobs.choices("method")) {
      features.add(Feature.of(Action.RUN, "method=" + method, rank));
    }
    for (String extra :
        List.of(
            "report=false",
            "standard-errors",
            "sum-to-one",
            "max-components=2",
            "remove=1",
            "format=envi",
            "smooth-maps")) {
      features.add(Feature.of(Action.APPLY, spectra, extra));
    }
    features.add(Feature.of(Action.APPLY, spectra));
    Path roi = folder.resolve("box.roi");
    RoiEncoder.save(new Roi(20, 20, 200, 200), roi.toString());
    features.add(Feature.of(Action.MEASURE, "rois=" + roi));
    features.add(Feature.of(Action.TENSOR, "fold=4x8", rank));
    features.add(Feature.of(Action.RANK));
    features.add(Feature.of(Action.PURITY));
    return features;
  }

  /** Each reader on the same cube, and a batch by the file, against the default run's process. */
  private void files(Input input) throws IOException {
    double yardstick = inFreshJava(input, Feature.of(Action.RUN));
    Path copies = Files.createDirectories(folder.resolve("copies"));
    Cube cube = ImageStacks.cube(input.image(), Axis.AUTO);
    EnviWriter.write(cube, folder.resolve("envi.img"), List.of(), Workers.SERIAL);
    Clock.run(
        "",
        System.getenv().getOrDefault("PYTHON", "python3"),
        "scripts/convert.py",
        input.file(),
        folder);
    for (String name :
        List.of(
            "envi.hdr",
            "deflate.tif",
            "lzw-interleaved.tif",
            "tiled.tif",
            "cube.npy",
            "cube.mat",
            "bands")) {
      double seconds =
          Clock.best(
              1,
              () ->
                  Clock.run(
                      "", "./unmix", "run", folder.resolve(name), "--out", out(), "--overwrite"));
      gaps.add(
          "`run " + name + "` of " + input.name() + ", command line", seconds, yardstick, TARGET);
    }
    for (int copy = 0; copy < 4; copy++) {
      Files.copy(input.file(), copies.resolve(copy + ".tif"));
    }
    double batch =
        Clock.best(
            1, () -> Clock.run("", "./unmix", "batch", copies, "--out", folder.resolve("batch")));
    gaps.add(
        "`batch` of 4 × " + input.name() + ", per file, command line",
        batch / 4,
        yardstick,
        TARGET);
  }

  private void add(String way, Input input, List<Feature> features, double[] seconds) {
    for (int i = 1; i < seconds.length; i++) {
      gaps.add(
          features.get(i).label() + " on " + input.name() + ", " + way,
          seconds[i],
          seconds[0],
          TARGET);
    }
  }

  private double inThisJava(Input input, Feature feature) {
    return Clock.best(
        2,
        () -> {
          Request request =
              feature
                  .action()
                  .request(MacroText.parse(macroOptions(feature)), Optional.of(input.image()));
          feature.action().run(request, Host.NONE).close();
        });
  }

  private double[] inMacro(Input input, List<Feature> features) throws IOException {
    StringBuilder macro = new StringBuilder("open(\"" + input.file() + "\"); id = getImageID();\n");
    for (Feature feature : features) {
      macro.append(
          """
          for (i = 0; i < 2; i++) {
            selectImage(id); close("\\\\Others"); start = getTime();
            run("%s", "%s");
          }
          print("milliseconds", getTime() - start);
          """
              .formatted(feature.action().menuLabel(), macroOptions(feature)));
    }
    Path file = Files.writeString(folder.resolve("features.ijm"), macro);
    return Clock.run("", "./unmix", "imagej", "-batch", file)
        .lines()
        .filter(line -> line.startsWith("milliseconds"))
        .mapToDouble(line -> Double.parseDouble(line.split(" ")[1]) / 1000)
        .toArray();
  }

  private double inFreshJava(Input input, Feature feature) {
    List<String> options = feature.options().stream().map(option -> "--" + option).toList();
    return Clock.best(1, () -> input.unmix(feature.action().word(), options));
  }

  private String macroOptions(Feature feature) {
    return String.join(" ", feature.options()) + " overwrite out=[" + out() + "]";
  }

  private Path out() {
    return folder.resolve("out");
  }
}
