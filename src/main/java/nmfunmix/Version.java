package nmfunmix;

import java.util.ResourceBundle;

/** The product's version, which the build fills in. */
public final class Version {
  public static final String NUMBER =
      ResourceBundle.getBundle("nmfunmix.version").getString("version");

  private Version() {}
}
