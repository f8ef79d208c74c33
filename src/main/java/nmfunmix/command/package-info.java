/**
 * SciJava commands. Every parameter is declared here once, for dialogs, macros and the command
 * line.
 */
@NullMarked
package nmfunmix.command;

import org.jspecify.annotations.NullMarked;
