package org.spdi.metrics;

/**
 * The input of a metric: an image that is read one row at a time.
 *
 * @param width the width in pixels, at least 1
 * @param height the height in pixels, at least 1
 * @param channelCount 1 for gray, 2 for gray and alpha, 3 for RGB, 4 for RGB and alpha; alpha is
 *     not premultiplied
 * @param bitDepth the bits in each sample, 1 to 16
 * @param reader the source of the samples
 */
public record ImageRows(int width, int height, int channelCount, int bitDepth, RowReader reader) {
  /** Supplies rows from top to bottom. A metric may make several passes. */
  @FunctionalInterface
  public interface RowReader {
    /** Stores row {@code y} in {@code samples[channel][x]}, each from 0 to the maximum sample. */
    void readRow(int y, int[][] samples);
  }

  /** Validates the dimensions, the channel count and the bit depth. */
  public ImageRows {
    if (width < 1 || height < 1) {
      throw new IllegalArgumentException(
          "width and height must be >= 1, got " + width + " x " + height);
    }
    if (channelCount < 1 || channelCount > 4) {
      throw new IllegalArgumentException("channelCount must be 1 to 4, got " + channelCount);
    }
    if (bitDepth < 1 || bitDepth > 16) {
      throw new IllegalArgumentException("bitDepth must be 1 to 16, got " + bitDepth);
    }
  }

  /** Returns a view of row-major {@code 0xRRGGBB} pixels. The top byte is ignored. */
  public static ImageRows ofRgb(int width, int height, int[] pixels) {
    return ofPacked(width, height, 3, pixels);
  }

  /** Returns a view of row-major {@code 0xAARRGGBB} pixels, as {@code getRGB} returns them. */
  public static ImageRows ofArgb(int width, int height, int[] pixels) {
    return ofPacked(width, height, 4, pixels);
  }

  private static ImageRows ofPacked(int width, int height, int channelCount, int[] pixels) {
    if (pixels.length != (long) width * height) {
      throw new IllegalArgumentException(
          "pixels.length must be " + width + " * " + height + ", got " + pixels.length);
    }
    RowReader reader =
        (y, samples) -> {
          for (int channel = 0; channel < channelCount; channel++) {
            int shift = channel == 3 ? 24 : 16 - 8 * channel;
            int[] row = samples[channel];
            for (int x = 0; x < width; x++) {
              row[x] = (pixels[y * width + x] >> shift) & 0xff;
            }
          }
        };
    return new ImageRows(width, height, channelCount, 8, reader);
  }

  int getMaxSample() {
    return (1 << bitDepth) - 1;
  }

  boolean hasAlpha() {
    return channelCount % 2 == 0;
  }

  int[][] allocateRow() {
    return new int[channelCount][width];
  }

  static void checkSameFormat(ImageRows reference, ImageRows distorted) {
    if (!reference.describeFormat().equals(distorted.describeFormat())) {
      throw new IllegalArgumentException(
          "distorted must have the format of reference ("
              + reference.describeFormat()
              + "), got "
              + distorted.describeFormat());
    }
  }

  private String describeFormat() {
    return width + " x " + height + ", channelCount " + channelCount + ", bitDepth " + bitDepth;
  }
}
