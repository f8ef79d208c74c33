package nmfunmix.io.image;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The order in which people count: "band2" before "Band10". */
public final class NaturalOrder implements Comparator<String> {
  /** Names that differ only in letter case or leading zeros go by their characters. */
  public static final Comparator<String> NAMES =
      new NaturalOrder().thenComparing(Comparator.naturalOrder());

  private static final Pattern PART = Pattern.compile("(\\d+)|.", Pattern.DOTALL);

  private NaturalOrder() {}

  @Override
  public int compare(String first, String second) {
    Matcher a = PART.matcher(first);
    Matcher b = PART.matcher(second);
    while (true) {
      boolean moreA = a.find();
      boolean moreB = b.find();
      if (!moreA || !moreB) {
        return Boolean.compare(moreA, moreB);
      }
      int order =
          a.group(1) != null && b.group(1) != null
              ? new BigInteger(a.group()).compareTo(new BigInteger(b.group()))
              : a.group().compareToIgnoreCase(b.group());
      if (order != 0) {
        return order;
      }
    }
  }
}
