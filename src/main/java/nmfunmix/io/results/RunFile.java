package nmfunmix.io.results;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nmfunmix.Lazy;
import nmfunmix.UnmixException;
import nmfunmix.Version;
import nmfunmix.unmix.Mapping;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.Solution;

/**
 * The content of run.json, which every command writes.
 *
 * @param figures the numbers that sum up the result, by their keys
 * @param solution absent for a command that unmixes nothing
 * @param files the other files of the result
 * @param fingerprint by which a batch knows its own finished work
 */
public record RunFile(
    Call call,
    Map<String, Number> figures,
    Optional<SolutionRecord> solution,
    List<String> warnings,
    Seconds seconds,
    List<String> files,
    String fingerprint) {
  public static final String NAME = "run.json";
  public static final String ENDMEMBERS = "endmembers.csv";

  /** The keys of the figures. */
  public static final String RANK = "rank";

  public static final String RELATIVE_ERROR = "relativeError";
  public static final String MISFIT = "misfit";

  private static final int FORMAT = 2;

  /** Made on first use: Gson is slow to start, and most checks of a folder never need it. */
  private static final Supplier<Gson> GSON =
      Lazy.of(
          () ->
              new GsonBuilder()
                  .setPrettyPrinting()
                  .disableHtmlEscaping()
                  .registerTypeAdapter(OptionalDouble.class, new OptionalNumber())
                  .create());

  /**
   * What was asked for.
   *
   * @param options every option that bore on the run, as a macro would spell it
   * @param method as in {@link SolutionRecord}
   */
  public record Call(
      String command, String input, Map<String, String> options, Map<String, String> method) {}

  /** The time that each part took. */
  public record Seconds(double read, double solve, double write) {
    /** Reading from the one {@link System#nanoTime} to the other, and solving since then. */
    public static Seconds between(long start, long read) {
      return new Seconds((read - start) / 1e9, (System.nanoTime() - read) / 1e9, 0);
    }
  }

  /** The keys that every record has before its figures and its solution. */
  private record Head(
      int formatVersion,
      String version,
      String command,
      String input,
      Map<String, String> options) {}

  /** Those after them. */
  private record Tail(
      List<String> warnings, Seconds seconds, List<String> files, String fingerprint) {}

  /** The record of a command that unmixes nothing. */
  public static RunFile of(
      Call call, Map<String, Number> figures, List<String> warnings, Seconds seconds) {
    return new RunFile(call, figures, Optional.empty(), warnings, seconds, List.of(), "");
  }

  /** The record of a solution that has not been applied. */
  public static RunFile of(Call call, Solution solution, Mapping mapping, Seconds seconds) {
    return new RunFile(
        call,
        Map.of(RANK, solution.rank()),
        Optional.of(SolutionRecord.of(solution, mapping, call.method)),
        solution.warnings(),
        seconds,
        List.of(),
        "");
  }

  public static RunFile of(Call call, Result result, Seconds seconds) {
    return new RunFile(
        call,
        Map.of(
            RANK,
            result.solution().rank(),
            RELATIVE_ERROR,
            result.relativeError(),
            MISFIT,
            result.fit().meanMisfit()),
        Optional.of(SolutionRecord.of(result.solution(), result.mapping(), call.method)),
        result.warnings(),
        seconds,
        List.of(),
        "");
  }

  public Map<String, String> options() {
    return call.options;
  }

  public OptionalDouble figure(String key) {
    return figures.containsKey(key)
        ? OptionalDouble.of(figures.get(key).doubleValue())
        : OptionalDouble.empty();
  }

  /** Reads a results folder's record, in this format or an earlier one. */
  public static RunFile read(Path folder) {
    Path file = folder.resolve(NAME);
    try {
      JsonObject json = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
      if (json.has("formatVersion") && json.get("formatVersion").getAsInt() > FORMAT) {
        throw new UnmixException(
            file + " was saved by a later NMF Unmix: update this one to open it.");
      }
      return parse(json);
    } catch (IOException e) {
      throw FileFaults.reading(file, e);
    } catch (JsonParseException
        | IllegalStateException
        | NumberFormatException
        | UnsupportedOperationException e) {
      throw new UnmixException(
          file
              + " is damaged or is not from NMF Unmix: give the "
              + ENDMEMBERS
              + " beside it instead.",
          e);
    }
  }

  private static RunFile parse(JsonObject json) {
    Head head = gson().fromJson(json, Head.class);
    Tail tail = gson().fromJson(json, Tail.class);
    requireKeys(
        Stream.of(head.command, head.options, tail.warnings, tail.files, tail.fingerprint)
            .allMatch(Objects::nonNull));
    if (head.formatVersion == 1) {
      SolutionRecord.migrateFromFormat1(json, head.options);
    }
    Optional<SolutionRecord> solution =
        Optional.of(json)
            .filter(all -> all.has("method"))
            .map(all -> gson().fromJson(all, SolutionRecord.class));
    requireKeys(solution.stream().allMatch(SolutionRecord::isWhole));
    Map<String, Number> figures =
        Stream.of(RANK, RELATIVE_ERROR, MISFIT)
            .filter(json::has)
            .collect(Collectors.toMap(key -> key, key -> json.get(key).getAsDouble()));
    return new RunFile(
        new Call(
            head.command,
            head.input,
            head.options,
            solution.map(SolutionRecord::method).orElse(Map.of())),
        figures,
        solution,
        tail.warnings,
        tail.seconds,
        tail.files,
        tail.fingerprint);
  }

  private static void requireKeys(boolean present) {
    if (!present) {
      throw new JsonParseException("A key is missing.");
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
        .filter(name -> name.matches("[a-z0-9-]+\\.[a-z]+"))
        .toList();
  }

  /** Writes the record, completed by what is known only once the other files are written. */
  public void write(Path folder, List<String> written, String mark, double writeSeconds)
      throws IOException {
    JsonObject json = new JsonObject();
    Consumer<Object> add =
        part -> json.asMap().putAll(gson().toJsonTree(part).getAsJsonObject().asMap());
    add.accept(new Head(FORMAT, Version.NUMBER, call.command, call.input, call.options));
    add.accept(new TreeMap<>(figures));
    if (solution.isPresent()) {
      add.accept(solution.get());
      json.getAsJsonArray("components")
          .forEach(component -> component.getAsJsonObject().remove("spectrum"));
    }
    add.accept(
        new Tail(warnings, new Seconds(seconds.read, seconds.solve, writeSeconds), written, mark));
    Files.writeString(folder.resolve(NAME), gson().toJson(json) + "\n");
  }

  static Gson gson() {
    return GSON.get();
  }

  /** A number whose key is left out where there is none. */
  private static final class OptionalNumber
      implements JsonSerializer<OptionalDouble>, JsonDeserializer<OptionalDouble> {
    @Override
    public JsonElement serialize(
        OptionalDouble number, Type type, JsonSerializationContext context) {
      return number.isPresent() ? new JsonPrimitive(number.getAsDouble()) : JsonNull.INSTANCE;
    }

    @Override
    public OptionalDouble deserialize(
        JsonElement json, Type type, JsonDeserializationContext context) {
      return OptionalDouble.of(json.getAsDouble());
    }
  }
}
