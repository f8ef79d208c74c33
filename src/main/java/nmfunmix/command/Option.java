package nmfunmix.command;

import java.io.File;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Locale;
import nmfunmix.UsageException;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;

/**
 * One declared parameter of a {@link Job}, as front ends see it. Values go in and out as text, so
 * that dialogs, macros and the command line all accept and refuse the same things.
 */
public final class Option {
  /** The value of a number that is to be found from the data. */
  public static final String AUTO = "auto";

  /** The attribute that names an option's {@link Group}. */
  static final String GROUP = "group";

  /** The attribute that lists, comma-separated, the only methods that use an option. */
  static final String METHODS = "methods";

  /** What an option holds, and so how a dialog asks for it. The style attribute names it. */
  public enum Kind {
    /** The image to work on: the current one in ImageJ, a path on the command line. */
    IMAGE,
    FLAG,
    CHOICE,
    WHOLE,
    NUMBER,
    TEXT,
    /** A file to read. */
    FILE,
    FOLDER,
    /** An ROI or mask file, or something that the {@link Host} has open. */
    REGIONS
  }

  /** Where an option stands in dialogs and help. All but the first two are for experts. */
  public enum Group {
    MAIN("Main options"),
    METHOD("Options of the methods"),
    BANDS("Bands"),
    PIXELS("What to leave out"),
    NOISE("Detector"),
    OUTPUTS("Results"),
    SOLVER("Solver");

    private final String label;

    Group(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  private final Field field;
  private final Parameter declared;
  private final String key;
  private final String defaultValue;

  Option(Field field, Job untouched) {
    this.field = field;
    field.setAccessible(true);
    declared = field.getAnnotation(Parameter.class);
    key = field.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
    defaultValue = get(untouched);
  }

  /** The macro key, and the command-line option without its dashes. */
  public String key() {
    return key;
  }

  public String label() {
    return declared.label();
  }

  public String description() {
    return declared.description();
  }

  /** The description, then the values that are allowed, the default and the methods. */
  public String explanation() {
    StringBuilder text = new StringBuilder(description());
    if (kind() == Kind.CHOICE) {
      text.append(" One of: ").append(String.join(", ", choices())).append('.');
    } else if (kind() == Kind.WHOLE || kind() == Kind.NUMBER) {
      text.append(" Give ").append(numbers().range()).append('.');
    }
    if (!defaultValue.isEmpty() && !defaultValue.equals("false")) {
      text.append(" Default: ").append(defaultValue).append('.');
    }
    if (!methods().isEmpty()) {
      text.append(" For ").append(String.join(", ", methods())).append('.');
    }
    return text.toString();
  }

  public boolean required() {
    return declared.required();
  }

  /** Empty where there is none. */
  public String defaultValue() {
    return defaultValue;
  }

  public List<String> choices() {
    return List.of(declared.choices());
  }

  /** A choice in words, for a dialog. The attribute of the choice's name holds them. */
  public String choiceLabel(String choice) {
    String words = attribute(choice);
    return words.isEmpty() ? choice : words;
  }

  public Kind kind() {
    if (field.getType() == boolean.class) {
      return Kind.FLAG;
    }
    if (field.getType() == int.class) {
      return Kind.WHOLE;
    }
    if (field.getType() == double.class) {
      return Kind.NUMBER;
    }
    return switch (declared.style()) {
      case "image" -> Kind.IMAGE;
      case "whole" -> Kind.WHOLE;
      case "number" -> Kind.NUMBER;
      case "open" -> Kind.FILE;
      case "directory" -> Kind.FOLDER;
      case "regions" -> Kind.REGIONS;
      default -> choices().isEmpty() ? Kind.TEXT : Kind.CHOICE;
    };
  }

  public Group group() {
    String named = attribute(GROUP);
    if (!named.isEmpty()) {
      return Group.valueOf(named);
    }
    return methods().isEmpty() ? Group.MAIN : Group.METHOD;
  }

  /** The only methods that use this option; empty if it does not depend on the method. */
  public List<String> methods() {
    String listed = attribute(METHODS);
    return listed.isEmpty() ? List.of() : List.of(listed.split(","));
  }

  public boolean appliesTo(String method) {
    return methods().isEmpty() || methods().contains(method);
  }

  /** The job's value as text that {@link #set} takes back; empty for an image in memory. */
  public String get(Job job) {
    Object value = read(job);
    if (value instanceof Double number && Double.isFinite(number)) {
      return Numbers.text(number);
    }
    if (kind() == Kind.IMAGE && !(value instanceof File)) {
      return "";
    }
    return value == null ? "" : value.toString();
  }

  /** Sets the job's value from what a user typed; empty text stands for the default. */
  public void set(Job job, String typed) {
    write(job, parse(typed.isBlank() ? defaultValue : typed));
  }

  boolean namesFile() {
    return kind() == Kind.FILE || kind() == Kind.REGIONS;
  }

  boolean isDefault(Job job) {
    return get(job).equals(defaultValue);
  }

  void write(Job job, @Nullable Object value) {
    try {
      field.set(job, value);
    } catch (IllegalAccessException e) {
      throw new LinkageError(key, e);
    }
  }

  /** Checks a value that a script has put into the job, which SciJava does not do. */
  void validate(Job job) {
    if (kind() != Kind.IMAGE) {
      set(job, get(job));
    }
    if (required() && read(job) == null) {
      throw new UsageException("The option '" + key + "' is missing: " + lowered(description()));
    }
  }

  private @Nullable Object parse(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    return switch (kind()) {
      case FLAG -> Boolean.valueOf(oneOf(List.of("true", "false"), word));
      case CHOICE -> oneOf(choices(), word);
      case WHOLE, NUMBER -> numbers().parse(word);
      case IMAGE, FILE, FOLDER -> text.isEmpty() ? null : new File(text);
      case TEXT, REGIONS -> text.strip();
    };
  }

  private String oneOf(List<String> allowed, String word) {
    if (!allowed.contains(word)) {
      throw refused(key, word, "one of " + String.join(", ", allowed));
    }
    return word;
  }

  /** The constant that a choice such as "per-band" names. */
  static <E extends Enum<E>> E choice(Class<E> type, String word) {
    return Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  /** The numbers that this option allows. */
  Numbers numbers() {
    return new Numbers(
        key, kind() == Kind.WHOLE, declared.min(), declared.max(), field.getType() == String.class);
  }

  static UsageException refused(String key, String word, String expected) {
    return new UsageException(
        "The option '" + key + "' cannot be '" + word + "': give " + expected + ".");
  }

  private @Nullable Object read(Job job) {
    try {
      return field.get(job);
    } catch (IllegalAccessException e) {
      throw new LinkageError(key, e);
    }
  }

  private String attribute(String name) {
    for (Attr attr : declared.attrs()) {
      if (attr.name().equals(name)) {
        return attr.value();
      }
    }
    return "";
  }

  private static String lowered(String sentence) {
    return "give " + Character.toLowerCase(sentence.charAt(0)) + sentence.substring(1);
  }
}
