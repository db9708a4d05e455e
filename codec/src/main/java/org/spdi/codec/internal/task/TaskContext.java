package org.spdi.codec.internal.task;

import org.spdi.codec.work.Progress;

/** Creates the workers for each subtask of one call, so that its progress only ever rises. */
public final class TaskContext {
  private final int threads;
  private final Progress progress;
  private float allocatedFraction;
  private float reportedFraction;

  /** {@code threads} is the maximum thread count, or 0 for one per core. */
  public TaskContext(int threads, Progress progress) {
    this.threads = threads > 0 ? threads : Workers.getProcessorCount();
    this.progress = progress;
  }

  /** Returns the task that has the threads and the progress of {@code workers}. */
  public static TaskContext of(Workers workers) {
    return new TaskContext(workers.threads(), workers.progress());
  }

  /** Returns the workers of a subtask that takes {@code fraction} of the remaining work. */
  public Workers createWorkers(float fraction) {
    Workers workers = new Workers(threads, createProgress(fraction));
    workers.checkAborted();
    return workers;
  }

  /** Returns a subtask that takes {@code fraction} of the remaining work. */
  public TaskContext createSubtask(float fraction) {
    return new TaskContext(threads, createProgress(fraction));
  }

  /** Returns a task that can be aborted with this one, but reports no progress. */
  public TaskContext createSilentSubtask() {
    return of(new Workers(threads, progress).withoutProgress());
  }

  /** Reports that all work is complete. */
  public void reportComplete() {
    reportProgress(1);
  }

  private Progress createProgress(float fraction) {
    float from = allocatedFraction;
    float to = from + (1 - from) * fraction;
    allocatedFraction = to;
    return new Progress() {
      @Override
      public void advanced(float done) {
        reportProgress(from + (to - from) * done);
      }

      @Override
      public boolean aborted() {
        return progress.aborted();
      }
    };
  }

  private void reportProgress(float fraction) {
    if (fraction > reportedFraction) {
      reportedFraction = fraction;
      progress.advanced(Math.min(fraction, 1));
    }
  }
}
