/**
 * What commands are made of: groups of options, opening the inputs, and presenting and saving the
 * outputs.
 */
@NullMarked
package nmfunmix.job;

import org.jspecify.annotations.NullMarked;
