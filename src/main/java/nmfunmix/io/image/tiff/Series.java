package nmfunmix.io.image.tiff;

import java.util.List;
import java.util.function.UnaryOperator;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.store.Plane;

/**
 * One image in a TIFF file, as its maker's metadata describes it.
 *
 * @param pages in such an order that their samples run by channel, slice and frame
 * @param calibration turns a plane of stored values into the true ones
 */
record Series(Hyperstack stack, List<Page> pages, UnaryOperator<Plane> calibration) {}
