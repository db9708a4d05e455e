package org.spdi.codec.picture;

/** The data uses a version, layer or required section that this release does not implement. */
public final class UnsupportedFormatException extends FormatException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception with a message that names the cause. */
  public UnsupportedFormatException(String message) {
    super(message);
  }
}
