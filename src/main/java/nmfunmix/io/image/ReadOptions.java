package nmfunmix.io.image;

import java.nio.file.Path;
import nmfunmix.cube.Axis;
import nmfunmix.linalg.Workers;
import org.jspecify.annotations.Nullable;

/**
 * How to open an image file.
 *
 * @param series which image of a file that holds several, from 0
 * @param fiji a Fiji folder to borrow Bio-Formats from; not needed inside Fiji
 * @param workers the threads that decompress, and who hears of their progress
 */
public record ReadOptions(Axis axis, int series, @Nullable Path fiji, Workers workers) {}
