package org.spdi.codec.picture;

import java.io.IOException;

/**
 * Seekable bytes whose length may be unknown. A decoder calls it from any of its threads, but from
 * one at a time, and never asks for a byte past the end of an intact image.
 */
public interface ByteSource {
  /**
   * Copies up to {@code length} bytes from {@code position} onwards, waiting for at least one.
   *
   * @return how many were copied, or -1 if the bytes end at or before {@code position}
   */
  int read(long position, byte[] into, int offset, int length) throws IOException;

  /** Returns a source over an array, which is not copied. */
  static ByteSource of(byte[] bytes) {
    return new ByteSource() {
      @Override
      public int read(long position, byte[] into, int offset, int length) {
        if (position >= bytes.length) {
          return -1;
        }
        int count = Math.min(length, bytes.length - (int) position);
        System.arraycopy(bytes, (int) position, into, offset, count);
        return count;
      }
    };
  }
}
