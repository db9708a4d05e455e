package org.spdi.codec;

import java.io.IOException;
import java.io.OutputStream;
import org.spdi.codec.internal.container.ContainerWriter;

/** A finished image, held in memory. */
public final class EncodedImage {
  private final ContainerWriter container;
  private final Mode mode;

  EncodedImage(ContainerWriter container, Mode mode) {
    this.container = container;
    this.mode = mode;
  }

  /** Returns the number of bytes. */
  public long length() {
    return container.getLength();
  }

  /** Returns how the colors were coded. It is {@link Mode#LOSSLESS} only if no sample changed. */
  public Mode mode() {
    return mode;
  }

  /**
   * Writes the image, and neither flushes nor closes the stream.
   *
   * @param followed whether another image of the same sequence will come straight after it
   */
  public void writeTo(OutputStream out, boolean followed) throws IOException {
    container.writeTo(out, followed);
  }

  /** Returns the bytes of a file that holds this image alone. */
  public byte[] toByteArray() {
    return container.toByteArray();
  }
}
