package nmfunmix.unmix.method;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import nmfunmix.cube.Layout;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.affine.AffineNmf;
import nmfunmix.factor.archetypal.Archetypal;
import nmfunmix.factor.divergence.BetaNmf;
import nmfunmix.factor.hierarchical.HierarchicalNmf;
import nmfunmix.factor.minvol.MinVolOptions;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.factor.nmu.Nmu;
import nmfunmix.factor.onmf.Onmf;
import nmfunmix.factor.separable.Separable;
import nmfunmix.factor.shaped.SmoothNmf;
import nmfunmix.factor.shaped.SparseNmf;
import nmfunmix.factor.shaped.UnimodalNmf;
import nmfunmix.factor.weighted.WeightedNmf;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;

/** The methods by name, and their options. */
public final class Methods {
  /** A new model needs one line here. */
  private static final List<ModelType> TYPES =
      List.of(
          MinVolOptions.TYPE,
          Separable.TYPE,
          Onmf.TYPE,
          Nmf.TYPE,
          Archetypal.TYPE,
          BetaNmf.TYPE,
          WeightedNmf.TYPE,
          SparseNmf.TYPE,
          SmoothNmf.TYPE,
          UnimodalNmf.TYPE,
          AffineNmf.TYPE,
          Nmu.TYPE,
          HierarchicalNmf.TYPE);

  public static final Option<String> METHOD =
      Option.of(
          "method",
          "Method",
          "How to find the spectra. auto chooses from the image, and suits most.",
          ValueType.choice(
              Stream.concat(
                      Stream.of("auto=Auto (recommended)"),
                      TYPES.stream().map(type -> type.name() + "=" + type.label()))
                  .toArray(String[]::new)));

  public static final Option<Layout> LAYOUT =
      Option.of(
              "layout",
              "Layout",
              "What the samples are. pixels: each pixel, along the bands. slices: each slice, as for faces"
                  + " or time traces. rows, columns: a picture or a table is itself the matrix, and"
                  + " those are its bands.",
              ValueType.choice(
                  Layout.class,
                  "pixels=Each pixel is a spectrum",
                  "slices=Each slice is a sample",
                  "rows=One picture; its rows are the bands",
                  "columns=One picture; its columns are the bands"))
          .in(Option.Group.BANDS);

  /** The options of all the models, each of which has an effect with its own models alone. */
  public static final List<Option<?>> MODEL_OPTIONS =
      TYPES.stream()
          .flatMap(type -> type.options().stream())
          .distinct()
          .<Option<?>>map(Methods::restricted)
          .toList();

  /** The options that decide a method's abundance step. */
  private static final List<Option<?>> DEFINING =
      Option.join(List.of(List.of(METHOD, LAYOUT, MethodSettings.WHITEN), MODEL_OPTIONS));

  private Methods() {}

  /** The method that the values name, with its model's options but before its settings. */
  public static Method named(OptionValues values) {
    for (ModelType type : TYPES) {
      if (type.name().equals(values.get(METHOD))) {
        return new NamedMethod(type.factory().apply(values), MethodSettings.DEFAULT);
      }
    }
    return Auto.DEFAULT;
  }

  /** Those of a run's options that {@link #restore} needs. */
  public static Map<String, String> definition(Map<String, String> options) {
    return OptionValues.of(DEFINING, options).effective();
  }

  /** The method that a run had, as far as its abundances go. */
  public static Method restore(Map<String, String> definition) {
    OptionValues values = OptionValues.of(DEFINING, definition);
    return named(values).with(MethodSettings.of(values), values.get(LAYOUT));
  }

  private static Option<?> restricted(Option<?> option) {
    List<String> users =
        TYPES.stream()
            .filter(type -> type.options().contains(option))
            .map(ModelType::name)
            .sorted()
            .toList();
    return option.in(Option.Group.METHOD).onlyWith(METHOD.key(), users);
  }
}
