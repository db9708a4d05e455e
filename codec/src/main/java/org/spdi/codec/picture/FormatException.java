package org.spdi.codec.picture;

import java.io.IOException;

/**
 * An image or a dictionary cannot be read or written. The codec always throws a subclass: {@link
 * CorruptDataException}, {@link TruncatedDataException}, {@link UnsupportedFormatException}, {@link
 * LimitExceededException} or {@link DictionaryException}. A partial read recovers only from the
 * first two.
 */
public class FormatException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception with a message that names the cause. */
  public FormatException(String message) {
    super(message);
  }

  /**
   * Returns the error for an image or a dictionary from a later release.
   *
   * @hidden
   */
  public static FormatException ofUnknownVersion(
      String description, int version, int supportedVersion) {
    return new UnsupportedFormatException(
        description
            + " is in format version "
            + version
            + ", and this release of SPDI reads version "
            + supportedVersion);
  }
}
