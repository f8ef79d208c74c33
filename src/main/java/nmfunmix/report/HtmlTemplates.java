package nmfunmix.report;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/**
 * Fills the templates beside this class. They escape every value, and load nothing from outside.
 */
final class HtmlTemplates {
  private HtmlTemplates() {}

  static String fill(String template, Map<String, Object> values) {
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .withLoader(HtmlTemplates::resource)
        .compile(resource(template))
        .execute(values);
  }

  /** The address that holds a picture inside the page. */
  static String embedded(byte[] png) {
    return "data:image/png;base64," + Base64.getEncoder().encodeToString(png);
  }

  /** Three significant digits, the same in every locale. */
  static String number(double value) {
    if (!Double.isFinite(value)) {
      return "–";
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
    return Math.abs(value) < 1e7 && Math.abs(value) > 1e-4
        ? rounded.toPlainString()
        : rounded.toString();
  }

  static String percent(double share) {
    return Double.isFinite(share) ? number(100 * share) + "%" : "–";
  }

  private static Reader resource(String name) {
    try {
      return new StringReader(
          IOUtils.resourceToString(
              "nmfunmix/report/" + name,
              StandardCharsets.UTF_8,
              HtmlTemplates.class.getClassLoader()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
