/**
 * Options that are declared once, and from which dialogs, macro keys, help and the manual are made.
 */
@NullMarked
package nmfunmix.option;

import org.jspecify.annotations.NullMarked;
