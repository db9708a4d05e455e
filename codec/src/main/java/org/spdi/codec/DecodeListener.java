package org.spdi.codec;

import org.spdi.codec.work.Progress;

/**
 * Receives the progress, warnings and passes of a read. Every method but {@link #aborted} is called
 * on the reading thread.
 */
public interface DecodeListener extends Progress {
  /** Reports data that a partial read had to skip. */
  default void warning(String message) {}

  /**
   * Returns whether to render the coarser passes before the last one: the preview, or each bit
   * plane of atoms. They take time, so the default is false.
   */
  default boolean wantsPasses() {
    return false;
  }

  /** Reports that {@code pass}, counted from 0, is about to be written to the sink. */
  default void passStarted(int pass) {}

  /** Reports that {@code pass} has been written completely. */
  default void passComplete(int pass) {}
}
