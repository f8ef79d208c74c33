package nmfunmix.io.image;

import java.awt.Color;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The colour of each component, the same in curves on white and in channels added up on black.
 *
 * <p>The first eight stay apart for people without red or green cones, and are neither too pale for
 * white nor too dark for black. No larger set does, so later ones only spread around the hues.
 */
public final class Palette {
  /** Blue, green, amber and magenta come first, as components are ordered from blue to red. */
  private static final int[] DISTINCT = {
    0x1F62FA, 0x06A766, 0xDBA613, 0xC92D9F, 0x45BEFA, 0xC63004, 0x917CFF, 0xA299A2
  };

  private static final double GOLDEN_TURN = 0.618_033_988_75;

  private Palette() {}

  /** The colour of the component with this index, from 0. */
  public static Color colour(int index) {
    if (index < DISTINCT.length) {
      return new Color(DISTINCT[index]);
    }
    float hue = (float) ((0.3 + index * GOLDEN_TURN) % 1);
    return Color.getHSBColor(hue, index % 2 == 0 ? 0.9f : 0.6f, 0.8f - 0.08f * (index % 3));
  }

  /** The colour as it looks at this opacity on white. */
  public static Color pale(Color colour, double opacity) {
    return new Color(
        (int) (255 - opacity * (255 - colour.getRed())),
        (int) (255 - opacity * (255 - colour.getGreen())),
        (int) (255 - opacity * (255 - colour.getBlue())));
  }

  /** The colours of the first components. */
  public static List<Color> colours(int count) {
    return IntStream.range(0, count).mapToObj(Palette::colour).toList();
  }
}
