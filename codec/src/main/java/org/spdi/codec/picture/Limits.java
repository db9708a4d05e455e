package org.spdi.codec.picture;

/** The largest things that are written or read. Each is checked before anything is allocated. */
public final class Limits {
  /** Pixels along either side of a picture. */
  public static final int MAX_SIDE = 1 << 20;

  /** Pixels in a picture. */
  public static final long MAX_PIXELS = 1L << 34;

  /** Pixels that one read decodes, unless the caller sets another limit. */
  public static final long DEFAULT_READ_PIXELS = 1L << 29;

  /** Sections in an image. */
  public static final int MAX_SECTIONS = 256;

  /** Tiles in a layer. */
  public static final int MAX_TILES = 1 << 20;

  /** Bytes in one tile, or in a section that is not tiled. */
  public static final int MAX_CHUNK_BYTES = 1 << 30;

  /** Bytes in each of an image's ICC profile, Exif, XMP and text. */
  public static final int MAX_METADATA_BYTES = 1 << 26;

  /** Entries of text in an image. */
  public static final int MAX_TEXT_ENTRIES = 1 << 16;

  /** Bytes in a dictionary file. */
  public static final int MAX_DICTIONARY_BYTES = 1 << 26;

  /** Images in a sequence. */
  public static final int MAX_IMAGES = 1 << 20;

  private static final int MEGABYTE = 1 << 20;

  private Limits() {}

  /**
   * Rejects a {@code value} above {@code limit}; {@code description} is a plural, such as
   * "sections".
   *
   * @hidden
   */
  public static void checkLimit(long value, long limit, String description) throws FormatException {
    if (value > limit) {
      throw new LimitExceededException(
          value + " " + description + " are more than the limit of " + limit);
    }
  }

  /**
   * Throws {@link IllegalArgumentException} unless a caller's width and height are positive.
   *
   * @hidden
   */
  public static void requirePositiveSize(int width, int height) {
    if (width < 1 || height < 1) {
      throw new IllegalArgumentException(
          "width and height must be >= 1, got " + width + "x" + height);
    }
  }

  /**
   * Rejects an allocation for {@code description} that exceeds the maximum heap. A smaller one may
   * still fail, since only a collection shows what is free: see {@link #convertOutOfMemory}.
   *
   * @hidden
   */
  public static void checkHeap(long bytes, String description) throws FormatException {
    long maxBytes = Runtime.getRuntime().maxMemory();
    if (bytes > maxBytes) {
      throw new LimitExceededException(
          description
              + " needs "
              + bytes / MEGABYTE
              + " MB, but the maximum heap is "
              + maxBytes / MEGABYTE
              + " MB");
    }
  }

  /**
   * Returns the checked exception for an allocation that failed during {@code operation}.
   *
   * @hidden
   */
  public static LimitExceededException convertOutOfMemory(
      String operation, OutOfMemoryError error) {
    long maxMegabytes = Runtime.getRuntime().maxMemory() / MEGABYTE;
    LimitExceededException exception =
        new LimitExceededException(
            operation + " ran out of memory in a maximum heap of " + maxMegabytes + " MB");
    exception.initCause(error);
    return exception;
  }

  /**
   * Returns the free bytes of the maximum heap, counting garbage as used.
   *
   * @hidden
   */
  public static long getFreeHeapBytes() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
  }
}
