package nmfunmix.unmix.abundance;

/** Takes results a tile at a time, from several threads at once. */
@FunctionalInterface
public interface TileSink {
  /** Discards its tiles. */
  TileSink NONE = (first, count, tile) -> {};

  /** Copies the first {@code count} columns of the tile to the pixels from {@code first} on. */
  void write(long first, int count, float[][] tile);
}
