package nmfunmix.io.image;

import java.awt.Color;
import java.util.List;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.Cube;

/** The names and colours of the channels of a result. Without colours they are grey. */
record Channels(List<String> names, List<Color> colours) {
  /** Without names, the channels are named by their band positions. */
  Channels(Cube cube, List<String> names, List<Color> colours) {
    this(names.isEmpty() ? BandLabels.of(cube.bands()) : names, colours);
    int bands = cube.bands().count();
    if (count() != bands || (coloured() && colours.size() != bands)) {
      throw new IllegalArgumentException("Give no names or colours, or one for each band.");
    }
  }

  int count() {
    return names.size();
  }

  boolean coloured() {
    return !colours.isEmpty();
  }

  /** The label of a plane, counted from 0 in the order channel, slice, frame. */
  String label(int plane) {
    return names.get(plane % count());
  }

  Color colour(int channel) {
    return coloured() ? colours.get(channel) : Color.WHITE;
  }
}
