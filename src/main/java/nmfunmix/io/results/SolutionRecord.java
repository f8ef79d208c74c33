package nmfunmix.io.results;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import nmfunmix.linalg.Vectors;
import nmfunmix.option.Option;
import nmfunmix.unmix.Endmember;
import nmfunmix.unmix.Mapping;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.abundance.Constraints;
import nmfunmix.unmix.method.Methods;
import nmfunmix.unmix.noise.NoiseModel;
import org.jspecify.annotations.Nullable;

/**
 * The part of run.json that describes a solution. Its field names are the file's keys, and so part
 * of the format.
 *
 * @param offset a number, or one per band
 * @param leftOutBands numbered from 1
 * @param method the options from which {@link Methods#restore} makes the abundance step
 * @param components without their spectra, which are in the table beside it
 */
public record SolutionRecord(
    JsonElement offset,
    Noise noise,
    List<Integer> leftOutBands,
    Mapping mapping,
    Map<String, String> method,
    String explanation,
    List<Endmember> components) {
  /** The noise model but for its offset. The saturation level is absent if nothing was clipped. */
  public record Noise(double gain, double[] readVariance, @Nullable Double saturation) {}

  static SolutionRecord of(Solution solution, Mapping mapping, Map<String, String> method) {
    NoiseModel noise = solution.noise();
    double[] offsets = noise.offset();
    return new SolutionRecord(
        RunFile.gson()
            .toJsonTree(
                Arrays.stream(offsets).allMatch(o -> o == offsets[0])
                    ? (Object) offsets[0]
                    : offsets),
        new Noise(
            noise.gain(),
            noise.readVariance(),
            Double.isFinite(noise.saturation()) ? noise.saturation() : null),
        solution.bands().bad().stream().map(band -> band + 1).sorted().toList(),
        mapping,
        method,
        solution.explanation(),
        solution.components());
  }

  /**
   * Brings the record of a solution in format 1 up to date. That format had no "method": whitening
   * meant the likelihood's abundance step unless the method was onmf, and a constraint meant least
   * squares in place of any named method's own.
   */
  static void migrateFromFormat1(JsonObject json, Map<String, String> options) {
    Mapping mapping = RunFile.gson().fromJson(json.get("mapping"), Mapping.class);
    String name = options.getOrDefault("method", Option.AUTO);
    boolean whitened = "true".equals(options.get("whiten"));
    boolean ownSolver = name.equals("onmf") && !"slices".equals(options.get("layout"));
    Map<String, String> method = new HashMap<>(options);
    if (name.equals(Option.AUTO) || (whitened && !ownSolver)) {
      method.clear();
    } else if (mapping != null && !mapping.constraints().equals(Constraints.NONE)) {
      method = Map.of("method", "nmf");
    }
    json.add("method", RunFile.gson().toJsonTree(Methods.definition(method)));
  }

  /** Whether no key is missing. */
  boolean isWhole() {
    return Stream.of(offset, noise, leftOutBands, mapping, method, explanation, components)
        .allMatch(Objects::nonNull);
  }

  NoiseModel noiseModel() {
    double[] offsets =
        Vectors.of(
            noise.readVariance().length,
            band ->
                (offset.isJsonArray() ? offset.getAsJsonArray().get(band) : offset).getAsDouble());
    return new NoiseModel(
        offsets,
        noise.gain(),
        noise.readVariance(),
        Objects.requireNonNullElse(noise.saturation(), Double.POSITIVE_INFINITY));
  }
}
