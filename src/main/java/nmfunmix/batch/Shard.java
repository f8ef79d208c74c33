package nmfunmix.batch;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import nmfunmix.UsageException;

/** Every {@code count}-th file of a batch, from the {@code number}-th on. */
record Shard(int number, int count, boolean isPart) {
  private static final Pattern FORM = Pattern.compile("(\\d{1,9}) */ *(\\d{1,9})");

  /** Reads "i/n"; empty text is the whole batch. */
  static Shard parse(String text) {
    if (text.isEmpty()) {
      return new Shard(1, 1, false);
    }
    Matcher form = FORM.matcher(text);
    int number = form.matches() ? Integer.parseInt(form.group(1)) : 0;
    if (number < 1 || number > Integer.parseInt(form.group(2))) {
      throw new UsageException(
          "The option 'shard' cannot be '" + text + "': give i/n with i from 1 to n, such as 3/8.");
    }
    return new Shard(number, Integer.parseInt(form.group(2)), true);
  }

  <T> List<T> of(List<T> all) {
    return IntStream.range(0, all.size())
        .filter(i -> i % count == number - 1)
        .mapToObj(all::get)
        .toList();
  }
}
