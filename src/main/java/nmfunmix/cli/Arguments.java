package nmfunmix.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import nmfunmix.UsageException;
import nmfunmix.command.Action;
import nmfunmix.job.Request;
import nmfunmix.option.Option;
import nmfunmix.option.ValueType.Kind;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** One command's arguments and help, made from its declared options. The first is positional. */
final class Arguments {
  static {
    // Every value is text here, and registering these converters would slow the start.
    System.setProperty("picocli.converters.excludes", "java.*");
  }

  private final Action action;
  private final Option<?> input;
  private final CommandLine parser;

  Arguments(Action action) {
    this.action = action;
    List<Option<?>> options = action.options();
    input = options.get(0);
    CommandSpec spec = CommandSpec.create().name("unmix " + action.word());
    spec.usageMessage()
        .description(action.summary())
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .width(100);
    spec.parser().expandAtFiles(false).posixClusteredShortOptionsAllowed(false);
    spec.addPositional(
        PositionalParamSpec.builder()
            .index("0")
            .required(true)
            .type(String.class)
            .paramLabel(input.key().toUpperCase(Locale.ROOT))
            .description(input.description())
            .build());
    options.subList(1, options.size()).forEach(option -> spec.addOption(declare(option)));
    parser = new CommandLine(spec);
  }

  static String overview() {
    StringBuilder text = new StringBuilder("Usage: unmix COMMAND [INPUT] [OPTIONS]\n\n");
    for (Action action : Action.values()) {
      text.append(String.format("  %-8s %s\n", action.word(), action.summary()));
    }
    return text
        + "  imagej   Starts ImageJ with the plugin installed.\n\n"
        + "unmix COMMAND --help lists a command's options.\n"
        + "Exit status: 0 done, 1 failed, 2 wrong call.\n";
  }

  static boolean asksForHelp(String[] words) {
    return List.of(words).contains("--help") || List.of(words).contains("-h");
  }

  String help() {
    return parser.getUsageMessage(Ansi.OFF);
  }

  Request parse(String[] words) {
    ParseResult parsed;
    try {
      parsed = parser.parseArgs(words);
    } catch (ParameterException e) {
      throw new UsageException(e.getMessage() + "; see unmix " + action.word() + " --help.");
    }
    Map<String, String> typed =
        new HashMap<>(Map.of(input.key(), parsed.matchedPositionalValue(0, "")));
    parsed
        .matchedOptions()
        .forEach(given -> typed.put(given.longestName().substring(2), given.getValue().toString()));
    Request request = action.request(typed, Optional.empty());
    if (action.needsFolder() && request.get(Request.OUT).isEmpty()) {
      throw new UsageException("There is nowhere to save the results: add --out DIR.");
    }
    return request;
  }

  private static OptionSpec declare(Option<?> option) {
    return OptionSpec.builder("--" + option.key())
        .type(option.kind() == Kind.FLAG ? boolean.class : String.class)
        .paramLabel(option.kind().name())
        .description(option.explanation().replace("%", "%%"))
        .build();
  }
}
