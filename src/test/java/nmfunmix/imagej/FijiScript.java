package nmfunmix.imagej;

import ij.Macro;
import ij.WindowManager;
import ij.macro.Interpreter;
import java.util.Map;
import net.imglib2.img.array.ArrayImgs;
import nmfunmix.command.Outcome;
import org.scijava.Context;
import org.scijava.command.CommandService;

/** What a headless Fiji does with the plugin: runs a menu item as IJ.run would, and a command. */
public final class FijiScript {
  private FijiScript() {}

  public static void main(String[] none) throws Exception {
    Thread.currentThread().setName("Run$_main");
    Interpreter.batchMode = true;
    new MenuItem().run("lambda-stack.tif");
    var stack = WindowManager.getCurrentImage().getStack().convertToFloat();
    Macro.setOptions("rank=3 out=results");
    new MenuItem().run("run");
    System.out.println("menu: " + WindowManager.getCurrentImage().getNChannels() + " maps");

    int plane = stack.getWidth() * stack.getHeight();
    float[] samples = new float[plane * stack.size()];
    for (int band = 0; band < stack.size(); band++) {
      System.arraycopy(stack.getPixels(band + 1), 0, samples, band * plane, plane);
    }
    Object cube = ArrayImgs.floats(samples, stack.getWidth(), stack.getHeight(), stack.size());
    try (Context context = new Context()) {
      Map<String, Object> inputs = Map.of("image", cube, "rank", "3");
      var done =
          context.service(CommandService.class).run("nmfunmix.command.UnmixSpectra", true, inputs);
      Outcome outcome = (Outcome) done.get().getOutput("outcome");
      System.out.println("CommandService: " + outcome.result().endmembers().count() + " spectra");
    }
  }
}
