package org.spdi.codec.work;

/** Receives the progress of a long call, and may abort it. */
public interface Progress {
  /** Ignores progress and never aborts. */
  Progress NONE = new Progress() {};

  /** Reports the completed fraction of the work, from 0 to 1, on the calling thread. */
  default void advanced(float share) {}

  /** Returns whether to stop. Any thread may ask. */
  default boolean aborted() {
    return false;
  }
}
