package org.spdi.codec;

import java.io.IOException;

/** A byte budget is too small for the image. */
public final class BudgetException extends IOException {
  private static final long serialVersionUID = 1L;

  private final long minimum;

  BudgetException(long budget, long minimum) {
    super("a budget of " + budget + " bytes is too small: this image needs at least " + minimum);
    this.minimum = minimum;
  }

  /** Returns the smallest budget that the same picture, metadata and settings fit in. */
  public long minimum() {
    return minimum;
  }
}
