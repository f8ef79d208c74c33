package nmfunmix.io.image.tiff;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.store.Plane;

/**
 * One image in a TIFF file, as its maker's metadata describes it.
 *
 * @param source for a plane in the order channel, slice, frame, its place among the pages' samples
 * @param calibration turns a plane of stored values into the true ones
 */
record Series(
    Hyperstack stack,
    List<Page> pages,
    IntUnaryOperator source,
    UnaryOperator<Plane> calibration) {}
