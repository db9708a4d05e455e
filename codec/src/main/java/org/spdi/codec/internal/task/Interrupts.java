package org.spdi.codec.internal.task;

import java.io.InterruptedIOException;
import java.util.concurrent.CancellationException;

/**
 * Stops the call of an interrupted thread. Inner loops throw an unchecked exception, which the
 * public entry points convert. The thread's interrupt status is never cleared.
 */
public final class Interrupts {
  private Interrupts() {}

  /** Throws {@link CancellationException} if the current thread is interrupted. */
  public static void checkInterrupted() {
    MemoryBudget.SHARED.recordHeartbeat();
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
  }

  /** Returns the checked exception for an interrupted thread, and otherwise rethrows the abort. */
  public static InterruptedIOException convertCancellation(CancellationException cancellation) {
    if (!Thread.currentThread().isInterrupted()) {
      throw cancellation;
    }
    return createException();
  }

  /** Returns the exception that reports an interrupt to the caller. */
  public static InterruptedIOException createException() {
    return new InterruptedIOException("the thread was interrupted");
  }
}
