/** Plots, pictures and the HTML pages that show a result. */
@NullMarked
package nmfunmix.report;

import org.jspecify.annotations.NullMarked;
