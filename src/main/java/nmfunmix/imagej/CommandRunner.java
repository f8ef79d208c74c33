package nmfunmix.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import java.io.File;
import java.util.Map;
import java.util.Optional;
import nmfunmix.UnmixException;
import nmfunmix.command.Action;
import nmfunmix.command.Outcome;
import nmfunmix.job.MacroText;
import nmfunmix.job.Request;
import nmfunmix.option.Option;
import nmfunmix.option.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * Runs one action in ImageJ: takes its options from a macro or a dialog, calls it, and shows what
 * it made. Fiji's own way of running a SciJava command lets wrong values through and drops plots.
 */
final class CommandRunner {
  private final Action action;
  private final Recording recording;
  private @Nullable ImagePlus current = WindowManager.getCurrentImage();

  CommandRunner(Action action) {
    this.action = action;
    recording = new Recording(action);
  }

  void run() {
    String options = Caller.options();
    Outcome outcome = options == null ? askAndRun() : run(MacroText.parse(options));
    outcome.requireSuccess();
  }

  /** After a fault the dialog comes back as it was, with the sentence in it. */
  private Outcome askAndRun() {
    // Whoever tries again with the last result in front means the stack, not its maps or plot.
    ImagePlus source = Presenter.sourceOf(current);
    if (source != null) {
      current = source;
      IJ.selectWindow(source.getID());
    }
    ImagePlus image = input(Map.of());
    String fault = "";
    while (true) {
      Map<String, String> values = OptionsDialog.ask(action, image, fault);
      try {
        Outcome outcome = run(values);
        if (action == Action.MEASURE && values.containsKey("out")) {
          OptionsDialog.suggest(Action.APPLY, "spectra", values.get("out"));
        }
        return outcome;
      } catch (UnmixException e) {
        if (image != null && !ImageJHost.images().contains(image)) {
          throw e;
        }
        fault = String.valueOf(e.getMessage());
      }
    }
  }

  private Outcome run(Map<String, String> values) {
    ImagePlus image = input(values);
    Request request = action.request(values, Optional.ofNullable(image));
    Outcome outcome = image == null ? call(request) : callLocked(request, image);
    recording.write(MacroText.options(request.values(), true));
    String subject = image == null ? fileName(values).orElse(action.title()) : image.getTitle();
    if (action != Action.INFO) { // What that says is JSON, for the command line.
      Log.write(action.title() + ": " + subject, outcome);
    }
    new Presenter(subject, image).show(outcome);
    return outcome;
  }

  /** The current image, unless the action takes none or the options name a file instead. */
  private @Nullable ImagePlus input(Map<String, String> values) {
    for (Option<?> option : action.options()) {
      if (option.kind() == ValueType.Kind.IMAGE && fileName(values).isEmpty()) {
        if (current == null && option.required()) {
          throw new UnmixException(
              "No image is open: open one first, or try Plugins > NMF Unmix > Open Sample.");
        }
        return current;
      }
    }
    return null;
  }

  /** A locked image cannot be edited, and keeps its pixels if its window is closed. */
  private Outcome callLocked(Request request, ImagePlus image) {
    if (image.getProcessor() == null) {
      throw new UnmixException("The image " + image.getTitle() + " was closed: open it again.");
    }
    if (!image.lockSilently()) {
      throw new UnmixException(
          "Another command is at work on " + image.getTitle() + ": wait until it has finished.");
    }
    try {
      return call(request);
    } finally {
      image.unlock();
    }
  }

  private Outcome call(Request request) {
    try (ImageJHost host = new ImageJHost()) {
      return action.run(request, host);
    }
  }

  /** The name of the image file, or of the folder of images, if the options give one. */
  private Optional<String> fileName(Map<String, String> values) {
    return action.options().stream()
        .filter(option -> option.key().equals("image") || isFolderOfImages(option))
        .map(option -> values.getOrDefault(option.key(), ""))
        .filter(path -> !path.isBlank())
        .map(path -> new File(path).getName())
        .findFirst();
  }

  private static boolean isFolderOfImages(Option<?> option) {
    return option.kind() == ValueType.Kind.FOLDER
        && option.group() == Option.Group.MAIN
        && !option.key().equals("out");
  }
}
