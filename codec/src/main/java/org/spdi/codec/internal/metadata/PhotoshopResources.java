package org.spdi.codec.internal.metadata;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Photoshop image resources, which contain the IPTC data of JPEG and of some TIFF and PNG files.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is on the heap.
public final class PhotoshopResources {
  private static final int SIGNATURE = 0x3842494d; // "8BIM"
  private static final char IPTC = 0x404;

  // The MD5 digest of the IPTC resource, which can be recomputed.
  private static final char IPTC_DIGEST = 0x425;
  private static final int MIN_HEADER_BYTES = 12;

  private PhotoshopResources() {}

  /** Returns the IPTC datasets or null, and passes a description of all other resources. */
  public static byte @Nullable [] extractIptc(byte[] resources, Consumer<String> dropped) {
    ByteBuffer in = ByteBuffer.wrap(resources);
    ByteArrayOutputStream iptc = new ByteArrayOutputStream();
    int otherCount = 0;
    try {
      // Writers pad the resources with zeros.
      while (in.hasRemaining() && in.get(in.position()) != 0) {
        int signature = in.getInt();
        char id = in.getChar();
        int nameBytes = in.get() & 0xff;
        int length = in.position(in.position() + (nameBytes | 1)).getInt();
        int start = in.position();
        if (length < 0 || length > in.remaining()) {
          throw new BufferUnderflowException();
        }
        in.position(Math.min(in.limit(), start + length + length % 2));
        if (signature == SIGNATURE && id == IPTC) {
          iptc.write(resources, start, length);
        } else if (id != IPTC_DIGEST) {
          otherCount++;
        }
      }
    } catch (BufferUnderflowException | IllegalArgumentException e) {
      dropped.accept("damaged Photoshop resources");
    }
    if (otherCount > 0) {
      dropped.accept("Photoshop resources other than IPTC data");
    }
    return iptc.size() == 0 ? null : iptc.toByteArray();
  }

  /** Returns one resource that contains these IPTC datasets. */
  public static byte[] wrapIptc(byte[] datasets) {
    return ByteBuffer.allocate(MIN_HEADER_BYTES + datasets.length + datasets.length % 2)
        .putInt(SIGNATURE)
        .putChar(IPTC)
        .putChar('\0')
        .putInt(datasets.length)
        .put(datasets)
        .array();
  }
}
