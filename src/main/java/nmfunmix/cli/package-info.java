/** The command line: arguments and exit codes. */
@NullMarked
package nmfunmix.cli;

import org.jspecify.annotations.NullMarked;
