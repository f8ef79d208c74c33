package nmfunmix.command;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The commands, by the names that they have on the command line and in the menu. */
public enum Action {
  RUN(
      "Unmix Spectra...",
      "Finds the pure spectra in an image, and where each one is.",
      UnmixSpectra::new),
  APPLY(
      "Apply Spectra...",
      "Unmixes an image with spectra that are already known.",
      ApplySpectra::new),
  MEASURE(
      "Measure Spectra...",
      "Measures spectra in ROIs or in single-stain controls.",
      MeasureSpectra::new),
  RANK("Estimate Rank...", "Estimates how many components an image holds.", EstimateRank::new),
  TENSOR(
      "Factorize Tensor...",
      "Finds components along several axes at once, such as excitation and emission.",
      FactorizeTensor::new),
  PURITY("Pixel Purity...", "Maps how pure each pixel is.", PixelPurity::new),
  BATCH("Batch...", "Unmixes every image in a folder.", UnmixFolder::new),
  INFO("Open Cube...", "Opens a cube and describes it.", OpenCube::new);

  private final String menuLabel;
  private final String summary;

  @SuppressWarnings("ImmutableEnumChecker") // A constructor reference holds no state.
  private final Supplier<Job> jobs;

  Action(String menuLabel, String summary, Supplier<Job> jobs) {
    this.menuLabel = menuLabel;
    this.summary = summary;
    this.jobs = jobs;
  }

  /** The subcommand of {@code unmix}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String menuLabel() {
    return menuLabel;
  }

  /** The menu label without its dots. */
  public String title() {
    return menuLabel.replace("...", "");
  }

  public String summary() {
    return summary;
  }

  /** A job with every option at its default. */
  public Job newJob() {
    return jobs.get();
  }

  public List<Option> options() {
    return newJob().options();
  }

  static Action of(Class<?> job) {
    for (Action action : values()) {
      if (action.newJob().getClass() == job) {
        return action;
      }
    }
    throw new IllegalArgumentException(job + " is not listed as an action.");
  }
}
