package nmfunmix.io.image.tiff;

/** The numbers of the private TIFF fields in use; the library has the standard ones. */
public final class Tag {
  public static final int IMAGEJ_BYTE_COUNTS = 50838;
  public static final int IMAGEJ_METADATA = 50839;

  static final int GEO_PIXEL_SCALE = 33550;
  static final int GEO_TIE_POINTS = 33922;
  static final int LSM_INFO = 34412;
  static final int GEO_KEYS = 34735;
  static final int GDAL_METADATA = 42112;
  static final int GDAL_NO_DATA = 42113;

  private Tag() {}
}
