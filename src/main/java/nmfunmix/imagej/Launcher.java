package nmfunmix.imagej;

import ij.Executer;
import ij.IJ;
import ij.ImageJ;
import ij.Macro;
import ij.Menus;
import ij.gui.GenericDialog;
import ij.gui.MultiLineLabel;
import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;
import java.awt.Toolkit;
import java.awt.event.WindowEvent;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import nmfunmix.UnmixException;
import org.apache.commons.io.IOUtils;

/**
 * The entry point of {@code unmix imagej}. It is ImageJ's own, except that {@code -batch} ends with
 * status 1 after an error instead of waiting in a dialog, and needs no display.
 */
public final class Launcher {
  private static final Pattern MENU_LINE = Pattern.compile("(?m)^Plugins.*?, \"(.+?)\", (.+)$");
  private static final Set<String> ERROR_TITLES = Set.of("Macro Error", "No Image");
  private static final String WITH_DISPLAY = ": run the macro with a display, as under xvfb-run.";

  private Launcher() {}

  /** Takes the word "imagej", and then ImageJ's own arguments. */
  public static void main(String[] words) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(words).subList(1, words.length));
    if (arguments.stream().anyMatch(argument -> argument.startsWith("-batch"))) {
      prepareBatch();
    } else if (GraphicsEnvironment.isHeadless()) {
      exit("ImageJ needs a display: without one, use unmix imagej -batch MACRO, or unmix run.");
    }
    // Otherwise an ImageJ that is already running, perhaps without the plugin, gets the arguments.
    arguments.add(0, "-port0");
    ImageJ.main(arguments.toArray(String[]::new));
  }

  private static void prepareBatch() throws IOException {
    // ImageJ ends every batch with System.exit(0), and only halt can change the status then.
    Runtime.getRuntime().addShutdownHook(new Thread(Launcher::haltIfFailed));
    IJ.setExceptionHandler(Launcher::exitOnException);
    if (GraphicsEnvironment.isHeadless()) {
      installWithoutMenus();
    } else {
      Toolkit.getDefaultToolkit()
          .addAWTEventListener(Launcher::exitOnErrorDialog, AWTEvent.WINDOW_EVENT_MASK);
    }
  }

  /** ImageJ makes its table of commands, empty, just before it fails to make the first menu. */
  private static void installWithoutMenus() throws IOException {
    try {
      IJ.run("");
    } catch (HeadlessException expected) {
      @SuppressWarnings("unchecked") // The table is raw; it maps labels to class names.
      Map<String, String> commands = Menus.getCommands();
      String menu =
          IOUtils.resourceToString(
              "plugins.config", StandardCharsets.UTF_8, Launcher.class.getClassLoader());
      MENU_LINE.matcher(menu).results().forEach(line -> commands.put(line.group(1), line.group(2)));
      Executer.addCommandListener(
          command -> {
            if (!commands.containsKey(command)) {
              exit("Without a display there is no command '" + command + "'" + WITH_DISPLAY);
            }
            return command;
          });
    }
  }

  private static void exitOnException(Throwable thrown) {
    if (thrown instanceof HeadlessException) {
      exit("The macro needs a window, perhaps to show an error in it" + WITH_DISPLAY);
    } else if (!Macro.MACRO_CANCELED.equals(thrown.getMessage())) {
      exit(String.valueOf(UnmixException.of(thrown).getMessage()));
    }
  }

  private static void exitOnErrorDialog(AWTEvent event) {
    if (event.getID() == WindowEvent.WINDOW_OPENED
        && event.getSource() instanceof GenericDialog dialog
        && ERROR_TITLES.contains(dialog.getTitle())) {
      exit(dialog.getTitle() + ": " + text(dialog.getMessage()));
    }
  }

  /** ImageJ's label has no getter. The jar carries its own ImageJ, so the field is known. */
  private static String text(Component label) {
    try {
      var lines = MultiLineLabel.class.getDeclaredField("lines");
      lines.setAccessible(true);
      return String.join(" ", (String[]) lines.get(label));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static void haltIfFailed() {
    if (Caller.anyMacroFailed() || IJ.getErrorMessage() != null) {
      Runtime.getRuntime().halt(1);
    }
  }

  private static void exit(String sentence) {
    System.err.println(sentence);
    System.exit(1);
  }
}
