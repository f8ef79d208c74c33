/** The ImageJ front end: menus, dialogs, macro options and windows. */
@NullMarked
package nmfunmix.imagej;

import org.jspecify.annotations.NullMarked;
