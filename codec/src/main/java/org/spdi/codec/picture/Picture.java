package org.spdi.codec.picture;

/**
 * A picture's samples, held in memory as planes. Every method throws {@link
 * IllegalArgumentException} for a plane, coordinate or sample that is outside the layout.
 */
public final class Picture implements SampleSource, SampleSink {
  private final SampleLayout layout;
  private final char[][] planes;

  /** Creates a picture whose samples are all 0. */
  public Picture(SampleLayout layout) {
    layout.checkValid();
    this.layout = layout;
    this.planes = new char[layout.planes()][Math.toIntExact(layout.bounds().pixels())];
  }

  /** Creates a picture as the constructor does, or throws if it exceeds the heap. */
  public static Picture allocate(SampleLayout layout) throws FormatException {
    long pixels = layout.bounds().pixels();
    Limits.checkLimit(pixels, Integer.MAX_VALUE - 8, "pixels in memory");
    Limits.checkHeap(pixels * layout.planes() * Character.BYTES, "the picture");
    try {
      return new Picture(layout);
    } catch (OutOfMemoryError e) {
      throw Limits.convertOutOfMemory("allocating the picture", e);
    }
  }

  /** Copies a region of a source into a picture of its own. */
  public static Picture copyOf(SampleSource source, Region region) {
    SampleLayout from = source.layout();
    region.checkWithin(from.width(), from.height());
    int width = region.width();
    Picture copy = new Picture(from.withSize(width, region.height()));
    int[][] rows = new int[from.planes()][width];
    for (int y = 0; y < region.height(); y++) {
      source.read(region.x(), region.y() + y, width, rows);
      copy.write(0, y, width, 0, rows);
    }
    return copy;
  }

  @Override
  public SampleLayout layout() {
    return layout;
  }

  /** Returns one sample. */
  public int get(int plane, int x, int y) {
    checkPlanes(plane, 1);
    return planes[plane][getOffset(x, y, 1)];
  }

  /** Sets one sample. */
  public void set(int plane, int x, int y, int sample) {
    checkPlanes(plane, 1);
    layout.checkSample(plane, x, y, sample);
    planes[plane][getOffset(x, y, 1)] = (char) sample;
  }

  @Override
  public void read(int x, int y, int count, int[][] rows) {
    int start = getOffset(x, y, count);
    for (int p = 0; p < planes.length; p++) {
      char[] plane = planes[p];
      int[] row = rows[p];
      for (int i = 0; i < count; i++) {
        row[i] = plane[start + i];
      }
    }
  }

  @Override
  public void write(int x, int y, int count, int firstPlane, int[][] rows) {
    int start = getOffset(x, y, count);
    checkPlanes(firstPlane, rows.length);
    for (int p = 0; p < rows.length; p++) {
      layout.checkSamples(firstPlane + p, x, y, count, rows[p]);
    }
    for (int p = 0; p < rows.length; p++) {
      char[] plane = planes[firstPlane + p];
      int[] row = rows[p];
      for (int i = 0; i < count; i++) {
        plane[start + i] = (char) row[i];
      }
    }
  }

  private int getOffset(int x, int y, int count) {
    if ((x | y | count) < 0 || count > layout.width() - x || y >= layout.height()) {
      throw new IllegalArgumentException(
          "pixels must be within "
              + layout.width()
              + "x"
              + layout.height()
              + ", got x "
              + x
              + ", y "
              + y
              + ", count "
              + count);
    }
    return y * layout.width() + x;
  }

  private void checkPlanes(int firstPlane, int count) {
    if (firstPlane < 0 || count > planes.length - firstPlane) {
      throw new IllegalArgumentException(
          "planes must be 0 to "
              + (planes.length - 1)
              + ", got first plane "
              + firstPlane
              + ", count "
              + count);
    }
  }
}
