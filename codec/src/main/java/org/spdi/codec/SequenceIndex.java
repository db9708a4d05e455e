package org.spdi.codec;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.Limits;

/** Locates the images of a file, reading only as many headers as each call needs. */
public final class SequenceIndex {
  private final ByteSource source;

  /** The offset of each known image, and after them the end of the last one that was opened. */
  private final List<Long> offsets = new ArrayList<>();

  private int imageCount = -1;

  /** Creates the index of the sequence whose first image is at offset {@code start}. */
  public SequenceIndex(ByteSource source, long start) {
    this.source = source;
    offsets.add(start);
  }

  /** Returns the number of images, or -1 until the last one has been opened. */
  public int getKnownImageCount() {
    return imageCount;
  }

  /** Reads all remaining headers, and returns the number of images. */
  public int countImages() throws IOException {
    scanHeaders(Integer.MAX_VALUE, new DecodeOptions());
    return imageCount;
  }

  /**
   * Opens an image, counted from 0.
   *
   * @throws IndexOutOfBoundsException if the file has no such image
   */
  public SpdiDecoder openImage(int index, DecodeOptions options) throws IOException {
    scanHeaders(index, options);
    if (imageCount >= 0 && index >= imageCount) {
      throw new IndexOutOfBoundsException("index must be < " + imageCount + ", got " + index);
    }
    SpdiDecoder decoder = SpdiDecoder.open(source, offsets.get(index), options);
    if (index == offsets.size() - 1) {
      ImageInfo info = decoder.info();
      Limits.checkLimit(index + 1L, Limits.MAX_IMAGES, "images");
      offsets.add(offsets.get(index) + info.length());
      imageCount = info.followed() ? -1 : index + 1;
    }
    return decoder;
  }

  /** Returns the offset of an image that has been opened, or of the byte after the last such. */
  public long getOffset(int index) {
    return offsets.get(index);
  }

  private void scanHeaders(int index, DecodeOptions options) throws IOException {
    while (imageCount < 0 && offsets.size() <= index) {
      openImage(offsets.size() - 1, options);
    }
  }
}
