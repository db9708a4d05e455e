package org.spdi.codec.picture;

/** A dictionary is missing, invalid, or not the one that the image references. */
public final class DictionaryException extends FormatException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception with a message that names the cause. */
  public DictionaryException(String message) {
    super(message);
  }
}
