package nmfunmix.cube;

import java.util.function.LongPredicate;

/**
 * A named set of a cube's pixels, such as an ROI or a mask.
 *
 * @param pixels tells by a pixel's number whether it is inside; safe on several threads
 */
public record Region(String name, LongPredicate pixels) {}
