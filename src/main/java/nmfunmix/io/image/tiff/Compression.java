package nmfunmix.io.image.tiff;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.util.Optional;
import nmfunmix.cube.store.Unreadable;

/** The lossless compressions, which work on bytes whatever they mean. */
enum Compression {
  NONE(1),
  DEFLATE(1032),
  LZW(2560),
  PACK_BITS(64);

  private final int bestRatio;

  Compression(int bestRatio) {
    this.bestRatio = bestRatio;
  }

  /** Empty for any other compression. */
  static Optional<Compression> of(Fields fields) {
    return switch ((int) fields.number(TIFF.TAG_COMPRESSION, 1)) {
      case 1 -> Optional.of(NONE);
      case 5 -> Optional.of(LZW);
      case 8, 32946 -> Optional.of(DEFLATE);
      case 32773 -> Optional.of(PACK_BITS);
      default -> Optional.empty();
    };
  }

  /** Refuses a size that the stored bytes cannot expand to, before any room is made for it. */
  void requirePossible(long stored, double decoded) {
    if (decoded > (double) stored * bestRatio) {
      throw Unreadable.damaged(
          "it declares " + (long) decoded + " bytes of pixels but stores only " + stored);
    }
  }
}
