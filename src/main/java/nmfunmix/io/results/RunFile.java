package nmfunmix.io.results;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.UnmixException;
import nmfunmix.Version;
import nmfunmix.unmix.Component;
import nmfunmix.unmix.Mapping;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.learn.Verdict;
import nmfunmix.unmix.noise.NoiseModel;
import org.jspecify.annotations.Nullable;

/**
 * The content of run.json. Its field names are the file's keys, and so part of the format.
 *
 * @param options every option that bore on the run, as a macro would spell it
 * @param relativeError absent where spectra were learnt but not applied
 * @param offset a number, or one per band
 * @param leftOutBands numbered from 1
 * @param files the other files of the result
 * @param fingerprint by which a batch knows its own finished work
 */
public record RunFile(
    int formatVersion,
    String version,
    String command,
    String input,
    Map<String, String> options,
    int rank,
    @Nullable Double relativeError,
    @Nullable Double misfit,
    JsonElement offset,
    Noise noise,
    List<Integer> leftOutBands,
    Mapping mapping,
    String explanation,
    List<Named> components,
    List<String> warnings,
    Seconds seconds,
    List<String> files,
    String fingerprint) {
  public static final String NAME = "run.json";
  public static final String ENDMEMBERS = "endmembers.csv";

  private static final int FORMAT = 1;

  /** What was asked for. */
  public record Call(String command, String input, Map<String, String> options) {}

  /** The time that each part took. */
  public record Seconds(double read, double solve, double write) {}

  /** The noise model but for its offset; no saturation level means that nothing was clipped. */
  public record Noise(double gain, double[] readVariance, @Nullable Double saturation) {}

  /** A {@link Component} with its name. */
  public record Named(
      String name,
      Verdict verdict,
      String trust,
      List<Integer> purePixel,
      double modelScale,
      double brightness,
      double[] uncertainty) {
    static Named of(String name, Component c) {
      return new Named(
          name,
          c.verdict(),
          c.trust(),
          c.purePixel(),
          c.modelScale(),
          c.brightness(),
          c.uncertainty());
    }

    Component component() {
      return new Component(uncertainty, verdict, trust, purePixel, modelScale, brightness);
    }
  }

  public static RunFile of(Call call, Result result, Seconds seconds) {
    return of(call, result.solution(), result.mapping(), result, seconds);
  }

  /** The record of a solution, and of its result if it has been applied. */
  public static RunFile of(
      Call call, Solution solution, Mapping mapping, @Nullable Result result, Seconds seconds) {
    NoiseModel noise = solution.noise();
    double[] offsets = noise.offset();
    List<String> names = solution.endmembers().names();
    return new RunFile(
        FORMAT,
        Version.NUMBER,
        call.command(),
        call.input(),
        call.options(),
        solution.rank(),
        result == null ? null : result.relativeError(),
        result == null ? null : result.fit().meanMisfit(),
        gson()
            .toJsonTree(
                Arrays.stream(offsets).allMatch(o -> o == offsets[0])
                    ? (Object) offsets[0]
                    : offsets),
        new Noise(
            noise.gain(),
            noise.readVariance(),
            Double.isFinite(noise.saturation()) ? noise.saturation() : null),
        solution.endmembers().bands().bad().stream().map(band -> band + 1).sorted().toList(),
        mapping,
        solution.explanation(),
        IntStream.range(0, names.size())
            .mapToObj(k -> Named.of(names.get(k), solution.components().get(k)))
            .toList(),
        result == null ? solution.warnings() : result.warnings(),
        seconds,
        List.of(),
        "");
  }

  /** Reads a results folder's record. */
  public static RunFile read(Path folder) {
    Path file = folder.resolve(NAME);
    try {
      JsonObject json = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
      if (json.has("formatVersion") && json.get("formatVersion").getAsInt() > FORMAT) {
        throw new UnmixException(
            file + " was saved by a later NMF Unmix: update this one to open it.");
      }
      RunFile run = gson().fromJson(json, RunFile.class);
      if (Stream.of(
              run.options,
              run.offset,
              run.noise,
              run.leftOutBands,
              run.mapping,
              run.explanation,
              run.components,
              run.warnings,
              run.files,
              run.fingerprint)
          .anyMatch(Objects::isNull)) {
        throw new JsonParseException("A key is missing.");
      }
      return run;
    } catch (IOException e) {
      throw FileFaults.reading(file, e);
    } catch (JsonParseException | IllegalStateException | NumberFormatException e) {
      throw new UnmixException(
          file
              + " is damaged or is not from NMF Unmix: give the "
              + ENDMEMBERS
              + " beside it instead.",
          e);
    }
  }

  /** The folder's record, if it has one that can be read. */
  public static Optional<RunFile> in(Path folder) {
    try {
      return Files.isRegularFile(folder.resolve(NAME))
          ? Optional.of(read(folder))
          : Optional.empty();
    } catch (UnmixException e) {
      return Optional.empty();
    }
  }

  /** The names of the files that an earlier run saved in the folder; never a path out of it. */
  static List<String> filesOf(Path folder) {
    return in(folder).map(RunFile::files).orElse(List.of()).stream()
        .filter(name -> name.matches("[a-z-]+\\.[a-z]+"))
        .toList();
  }

  /** Writes the record, completed by what is known only once the other files are written. */
  public void write(Path folder, List<String> written, String mark, double writeSeconds)
      throws IOException {
    JsonObject json = gson().toJsonTree(this).getAsJsonObject();
    json.add("seconds", gson().toJsonTree(new Seconds(seconds.read, seconds.solve, writeSeconds)));
    json.add("files", gson().toJsonTree(written));
    json.addProperty("fingerprint", mark);
    Files.writeString(folder.resolve(NAME), gson().toJson(json) + "\n");
  }

  private static Gson gson() {
    return Json.GSON;
  }

  /** Made on first use: Gson is slow to start, and most checks of a folder never need it. */
  private static final class Json {
    static final Gson GSON = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
  }
}
