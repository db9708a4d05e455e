package org.spdi.codec.picture;

/** The data ends before the end of the image. */
public final class TruncatedDataException extends FormatException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception with a message that names the cause. */
  public TruncatedDataException(String message) {
    super(message);
  }
}
