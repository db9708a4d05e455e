package org.spdi.codec.picture;

/**
 * A size exceeds one of the {@link Limits}, a configured limit or the available memory. The data
 * may be intact.
 */
public final class LimitExceededException extends FormatException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception with a message that names the cause. */
  public LimitExceededException(String message) {
    super(message);
  }
}
