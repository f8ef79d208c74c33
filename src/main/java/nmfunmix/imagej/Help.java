package nmfunmix.imagej;

import com.samskivert.mustache.Escapers;
import ij.IJ;
import ij.gui.GUI;
import java.awt.Window;
import java.util.Arrays;
import java.util.stream.Collectors;
import javax.swing.BorderFactory;
import javax.swing.JDialog;
import javax.swing.JEditorPane;
import javax.swing.JScrollPane;
import nmfunmix.UnmixException;
import nmfunmix.Version;
import nmfunmix.command.Action;
import nmfunmix.option.Option;

/** Help that needs no network: it is written from the options' declarations. */
final class Help {
  private static final String STYLE =
      "<html><style>dt{margin-top:7px} dd{margin-left:18px} dl,p{margin-top:0}"
          + " h2,h3{margin-bottom:4px}</style>";

  private static final String OVERVIEW =
      """
      <h2>NMF Unmix %s</h2>
      <p>Finds the pure spectra (<b>endmembers</b>) in a lambda stack, multichannel image or
      hyperspectral cube, and maps how much of each is in every pixel (<b>abundances</b>).</p>
      <h3>To try it</h3>
      <ol><li>Choose <b>Open Sample</b>, or open your own stack.</li>
      <li>Choose <b>Unmix Spectra...</b> and press OK. Esc cancels a run.</li>
      <li>Read the Log: it says what was done and how far to trust it.</li></ol>
      <p>In the <b>residual</b> image, even noise is a good fit; a structure that you recognise
      means that a component is missing. Your own image is never changed.</p>
      <h3>Commands</h3>
      <dl>%s
      <dt><b>Inspect</b></dt><dd>Shows the spectrum under the mouse, its fit, and each component's
      share, as you move over an unmixed image or its maps.</dd>
      <dt><b>Scatter View</b></dt><dd>Shows the pixels between the pure spectra. A corner with
      no pixels near it is a component that is never found alone.</dd></dl>
      <p>Each dialog has its own Help. Plugins &gt; Macros &gt; Record... writes the line that
      repeats a command.</p>
      """;

  private Help() {}

  static void showOverview() {
    if (!Caller.canAnswer()) {
      throw new UnmixException("Help needs ImageJ's window: use unmix --help instead.");
    }
    String commands =
        Arrays.stream(Action.values())
            .map(action -> entry(action.menuLabel(), "", action.summary()))
            .collect(Collectors.joining());
    String page = OVERVIEW.formatted(Version.NUMBER, commands);
    Swing.onEventThread(() -> window("NMF Unmix Help", page, IJ.getInstance()));
  }

  static void show(Action action, Window owner) {
    window(action.title() + " Help", page(action), owner);
  }

  static String page(Action action) {
    StringBuilder page = new StringBuilder("<h2>" + escaped(action.title()) + "</h2><p>");
    page.append(escaped(action.summary())).append(" Macro keys are in grey.</p>");
    for (Option.Group group : Option.Group.values()) {
      String entries =
          action.options().stream()
              .filter(option -> option.group() == group)
              .map(option -> entry(option.label(), option.key(), explanation(option)))
              .collect(Collectors.joining());
      if (!entries.isEmpty()) {
        page.append("<h3>").append(escaped(group.label())).append("</h3><dl>" + entries + "</dl>");
      }
    }
    return page.toString();
  }

  static String tooltip(Option<?> option) {
    return "<html><p width=" + Swing.scaled(360) + ">" + escaped(option.description());
  }

  private static String explanation(Option<?> option) {
    return switch (option.kind()) {
      case IMAGE -> "The current image. A macro may give a file's path instead.";
      case REGIONS ->
          option.explanation()
              + " Or: selection, for the image's own; manager, for all of the ROI Manager; the name"
              + " of one ROI in it; or the title of an open mask.";
      default -> option.explanation();
    };
  }

  private static String entry(String label, String key, String text) {
    return "<dt><b>%s</b> &nbsp;<font color=gray>%s</font></dt><dd>%s</dd>"
        .formatted(escaped(label), key, escaped(text));
  }

  private static String escaped(String text) {
    return Escapers.HTML.escape(text);
  }

  /** Not modal, so that it can be read while the dialog is filled in. */
  private static JDialog window(String title, String html, Window owner) {
    JEditorPane text = new JEditorPane("text/html", STYLE + html);
    text.putClientProperty(JEditorPane.HONOR_DISPLAY_PROPERTIES, true);
    text.setEditable(false);
    text.setBorder(BorderFactory.createEmptyBorder(0, 14, 10, 14));
    text.setCaretPosition(0);
    Swing.useImageJFont(text);
    JDialog window = new JDialog(owner, title);
    window.add(new JScrollPane(text));
    Swing.closeOnEscape(window);
    int tallest = GUI.getMaxWindowBounds(owner).height - 40;
    window.setSize(Swing.scaled(600), Math.min(Swing.scaled(640), tallest));
    GUI.centerOnImageJScreen(window);
    window.setVisible(true);
    return window;
  }
}
