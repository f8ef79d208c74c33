package nmfunmix.io.image.tiff;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import nmfunmix.cube.store.Unreadable;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The XML in a file's metadata, which may refer to nothing outside itself. */
final class Xml {
  private Xml() {}

  static Element parse(String text) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler()); // The parser's own prints each error.
      return builder.parse(new InputSource(new StringReader(text.strip()))).getDocumentElement();
    } catch (ParserConfigurationException | SAXException | IOException e) {
      throw Unreadable.damaged("its XML metadata is not well formed");
    }
  }

  /** The elements of a name, at any depth and in any namespace. */
  static List<Element> all(Element parent, String name) {
    NodeList nodes = parent.getElementsByTagNameNS("*", name);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
  }

  static double number(Element element, String attribute, double absent) {
    try {
      return element.hasAttribute(attribute)
          ? Double.parseDouble(element.getAttribute(attribute))
          : absent;
    } catch (NumberFormatException e) {
      throw Unreadable.damaged(attribute + " in its metadata is not a number");
    }
  }

  static String text(Element element, String attribute, String absent) {
    return element.hasAttribute(attribute) ? element.getAttribute(attribute) : absent;
  }
}
