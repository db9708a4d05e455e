package org.spdi.imageio;

import java.io.IOException;
import javax.imageio.stream.ImageInputStream;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.SequenceIndex;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.picture.ByteSource;

/** Adapts an ImageIO stream to a {@link SequenceIndex} that starts at its current position. */
final class ImageSequence implements ByteSource {
  private final ImageInputStream stream;
  private final SequenceIndex images;

  ImageSequence(ImageInputStream stream) throws IOException {
    this.stream = stream;
    images = new SequenceIndex(this, stream.getStreamPosition());
  }

  /** Returns the image count, or -1 if it is unknown and {@code allowSearch} is false. */
  int getImageCount(boolean allowSearch) throws IOException {
    return allowSearch ? images.countImages() : images.getKnownImageCount();
  }

  /** Opens an image, or throws {@link IndexOutOfBoundsException} if there is no such image. */
  SpdiDecoder openImage(int index, DecodeOptions options) throws IOException {
    return images.openImage(index, options);
  }

  /** Seeks to the end of an image that has been opened. */
  void seekPast(int index) throws IOException {
    stream.seek(images.getOffset(index + 1));
  }

  /** Releases the cached bytes before an image that has been opened. */
  void discardBefore(int index) throws IOException {
    long start = images.getOffset(index);
    if (index > 0 && start > stream.getFlushedPosition() && start <= stream.getStreamPosition()) {
      stream.flushBefore(start);
    }
  }

  @Override
  public int read(long position, byte[] destination, int offset, int length) throws IOException {
    if (position < stream.getFlushedPosition()) {
      throw new IOException(
          "position must be >= the flushed position "
              + stream.getFlushedPosition()
              + ", got "
              + position);
    }
    stream.seek(position);
    return stream.read(destination, offset, length);
  }
}
