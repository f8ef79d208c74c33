package nmfunmix.io.image.tiff;

/** The numbers of the TIFF fields in use. */
public final class Tag {
  public static final int WIDTH = 256;
  public static final int HEIGHT = 257;
  public static final int BITS_PER_SAMPLE = 258;
  public static final int COMPRESSION = 259;
  public static final int PHOTOMETRIC = 262;
  public static final int DESCRIPTION = 270;
  public static final int STRIP_OFFSETS = 273;
  public static final int SAMPLES_PER_PIXEL = 277;
  public static final int ROWS_PER_STRIP = 278;
  public static final int STRIP_BYTE_COUNTS = 279;
  public static final int X_RESOLUTION = 282;
  public static final int Y_RESOLUTION = 283;
  public static final int RESOLUTION_UNIT = 296;
  public static final int SAMPLE_FORMAT = 339;
  public static final int IMAGEJ_BYTE_COUNTS = 50838;
  public static final int IMAGEJ_METADATA = 50839;

  static final int SUBFILE_TYPE = 254;
  static final int FILL_ORDER = 266;
  static final int PLANAR_CONFIGURATION = 284;
  static final int PREDICTOR = 317;
  static final int TILE_WIDTH = 322;
  static final int TILE_HEIGHT = 323;
  static final int TILE_OFFSETS = 324;
  static final int TILE_BYTE_COUNTS = 325;
  static final int GEO_PIXEL_SCALE = 33550;
  static final int GEO_TIE_POINTS = 33922;
  static final int LSM_INFO = 34412;
  static final int GEO_KEYS = 34735;
  static final int GDAL_METADATA = 42112;
  static final int GDAL_NO_DATA = 42113;

  private Tag() {}
}
