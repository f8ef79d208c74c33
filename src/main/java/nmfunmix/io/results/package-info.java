/** The results folder: written whole or not at all, and read back. */
@NullMarked
package nmfunmix.io.results;

import org.jspecify.annotations.NullMarked;
