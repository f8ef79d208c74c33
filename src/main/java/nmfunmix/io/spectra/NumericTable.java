package nmfunmix.io.spectra;

import java.nio.file.Path;
import java.util.List;

/**
 * The block of numbers in a text file, without its titles, footers and columns of remarks.
 *
 * @param headings the rows of text directly above the numbers, top first, with a cell per column
 * @param columns [column][row]; NaN where a cell is empty or says that it has no value
 * @param labels a text for each row, if a column of text stands left of the numbers
 * @param corner the heading of the labels
 * @param lines the line of the file, from 1, that holds each row
 */
public record NumericTable(
    List<List<String>> headings,
    double[][] columns,
    List<String> labels,
    String corner,
    long[] lines) {
  /**
   * Reads a table of two or more columns, with any common separator and decimal mark.
   *
   * @throws nmfunmix.UnmixException if there is none, or it could be read in two ways
   */
  public static NumericTable read(Path file) {
    return new TableFinder(file, TextRows.read(file)).table();
  }

  public int rows() {
    return lines.length;
  }
}
