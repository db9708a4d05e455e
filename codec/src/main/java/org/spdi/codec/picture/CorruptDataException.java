package org.spdi.codec.picture;

/** The data violates the format: a checksum does not match, or a field is invalid. */
public final class CorruptDataException extends FormatException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception with a message that names the cause. */
  public CorruptDataException(String message) {
    super(message);
  }
}
