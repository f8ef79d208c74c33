package nmfunmix.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Layout;
import nmfunmix.cube.Region;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Trait;
import nmfunmix.io.image.Palette;
import nmfunmix.io.results.RunFile;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.option.OptionValues;
import nmfunmix.report.BatchIndex;
import nmfunmix.report.Charts;
import nmfunmix.report.HtmlReport;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.method.Methods;
import nmfunmix.unmix.prepare.BandMeans;
import nmfunmix.unmix.tensor.Profiles;

/** What a job shows and saves of one unmixed image. */
public final class ResultOutputs {
  /** Maps with more points than this are of no use as curves. */
  private static final int LONGEST_CURVE = 100_000;

  private final OptionValues values;
  private final RunFile.Call call;
  private final Result result;
  private final List<Output> all;

  /** {@code macroLine} repeats the call, and the regions are those to total. */
  ResultOutputs(
      OptionValues values,
      RunFile.Call call,
      String macroLine,
      Result result,
      List<Region> regions,
      Workers workers) {
    this.values = values;
    this.call = call;
    this.result = result;
    all = list(macroLine, regions, workers);
  }

  public Result result() {
    return result;
  }

  public List<Output> all() {
    return all;
  }

  /** The files that every run with these values writes. */
  static List<String> mainFiles(OptionValues values) {
    String image = ImageFormat.of(values).extension();
    List<String> files =
        new ArrayList<>(
            List.of(
                RunFile.NAME,
                RunFile.ENDMEMBERS,
                "endmembers.png",
                "abundances" + image,
                "residual" + image));
    if (values.get(MappingOptions.REPORT)) {
      files.add("report.html");
    }
    return files;
  }

  /** Spectra as a table and as a plot. */
  public static List<Output> spectra(String name, Spectra spectra, double[][] uncertainty) {
    return List.of(
        new Output.SpectraTable(name, spectra),
        new Output.Chart(name, () -> Charts.spectra(name, spectra, uncertainty)));
  }

  public static List<Output> spectra(String name, Spectra spectra) {
    return spectra(name, spectra, new double[spectra.count()][0]);
  }

  /** Curves as a table and as a plot. */
  public static List<Output> curves(
      String name, Profiles curves, String yLabel, List<String> names) {
    List<String> header = new ArrayList<>(List.of(curves.axis()));
    header.addAll(names);
    List<List<Object>> rows = new ArrayList<>();
    for (double position : curves.positions()) {
      List<Object> row = new ArrayList<>(List.of(position));
      Arrays.stream(curves.values()).forEach(curve -> row.add(curve[rows.size()]));
      rows.add(row);
    }
    return List.of(
        new Output.Table(name, header, rows),
        new Output.Chart(
            name,
            () ->
                Charts.curves(
                    name, curves.axis(), yLabel, curves.positions(), names, curves.values())));
  }

  /** One channel for each component, in its colour. */
  public static Output maps(String name, Cube cube, List<String> names) {
    return new Output.Image(name, cube, names, Palette.colours(names.size()));
  }

  private List<Output> list(String macroLine, List<Region> regions, Workers workers) {
    List<Output> outputs =
        new ArrayList<>(spectra("endmembers", result.endmembers(), result.uncertainty()));
    outputs.add(maps("abundances", result.abundances()));
    outputs.add(grey("residual", result.residual(), "Misfit / noise"));
    result.standardErrors().ifPresent(errors -> outputs.add(maps("standard-errors", errors)));
    result.missing().ifPresent(missing -> outputs.addAll(spectra("missing-spectrum", missing)));
    if (values.get(MappingOptions.LABELS) || result.solution().method().has(Trait.ONE_PER_PIXEL)) {
      outputs.add(grey("labels", result.labels(), "Dominant component"));
    }
    outputs.addAll(MethodOutputs.of(result));
    if (values.get(Methods.LAYOUT).isMatrix()
        && result.abundances().grid().pixels() <= LONGEST_CURVE) {
      outputs.addAll(curves("profiles", alongTheLine(), "Abundance", names()));
    }
    if (values.isSet(MappingOptions.EXTRACT)) {
      outputs.add(cube("extracted", result.extracted(indexOf(values.get(MappingOptions.EXTRACT)))));
    }
    if (values.isSet(MappingOptions.REMOVE)) {
      outputs.add(cube("without", result.without(indexOf(values.get(MappingOptions.REMOVE)))));
    }
    if (!regions.isEmpty()) {
      outputs.add(totals(regions, workers));
    }
    if (values.get(MappingOptions.REPORT)) {
      outputs.add(
          new Output.Page(
              "report",
              plots -> HtmlReport.of(call.input(), result, call.options(), macroLine, plots)));
    }
    if (values.find(Request.IMAGE.key()).isEmpty()) {
      outputs.add(
          new Output.Picture(
              BatchIndex.THUMBNAIL, () -> BatchIndex.thumbnail(result.abundances())));
    }
    return outputs;
  }

  /** A summary for the log. */
  public List<String> messages() {
    return RunSummary.lines(call.input(), result);
  }

  private List<String> names() {
    return result.solution().endmembers().names();
  }

  private Output maps(String name, Cube cube) {
    return maps(name, cube, names());
  }

  /** The maps of a picture that is itself the matrix are curves; a stack's follow each other. */
  private Profiles alongTheLine() {
    int count = (int) result.abundances().grid().pixels();
    float[][] maps = new float[names().size()][count];
    result.abundances().read(0, count, maps);
    double[][] curves = Arrays.stream(maps).map(Vectors::of).toArray(double[][]::new);
    String axis = values.get(Methods.LAYOUT) == Layout.ROWS ? "Column" : "Row";
    return new Profiles(axis, Bands.numbered(count).positions(), curves);
  }

  private static Output grey(String name, Cube cube, String channel) {
    return new Output.Image(name, cube, List.of(channel), List.of());
  }

  private static Output cube(String name, Cube cube) {
    return new Output.Image(name, cube, List.of(), List.of());
  }

  private int indexOf(String nameOrNumber) {
    IntStream byName =
        IntStream.range(0, names().size())
            .filter(k -> names().get(k).equalsIgnoreCase(nameOrNumber));
    IntStream byNumber =
        IntStream.range(0, names().size()).filter(k -> nameOrNumber.equals(String.valueOf(k + 1)));
    return IntStream.concat(byName, byNumber)
        .findFirst()
        .orElseThrow(
            () ->
                new UnmixException(
                    "There is no component '"
                        + nameOrNumber
                        + "': give a number from 1 to "
                        + names().size()
                        + ", or one of "
                        + String.join(", ", names())
                        + "."));
  }

  private Output totals(List<Region> regions, Workers workers) {
    List<String> header = new ArrayList<>(List.of("ROI", "Pixels"));
    header.addAll(names());
    List<List<Object>> rows = new ArrayList<>();
    for (Region region : regions) {
      BandMeans inside = BandMeans.of(result.intensities(), region.pixels(), workers);
      List<Object> row = new ArrayList<>(List.of(region.name(), inside.counts()[0]));
      Arrays.stream(inside.sums()).forEach(row::add);
      rows.add(row);
    }
    return new Output.Table("totals", header, rows);
  }
}
