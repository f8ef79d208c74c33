/** Unmixing every image in a folder, so that a run can be resumed or shared among machines. */
@NullMarked
package nmfunmix.batch;

import org.jspecify.annotations.NullMarked;
