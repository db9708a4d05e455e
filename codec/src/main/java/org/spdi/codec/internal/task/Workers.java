package org.spdi.codec.internal.task;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.task.MemoryBudget.Reservation;
import org.spdi.codec.work.Progress;

/**
 * Runs numbered jobs on the calling thread and on threads that end with the call, so that no pool
 * outlives it or pins a class loader.
 */
public record Workers(int threads, Progress progress) {
  /** The calling thread alone. */
  public static final Workers SERIAL = new Workers(1, Progress.NONE);

  /** Runs the jobs of one thread, and may hold scratch buffers. */
  public interface Worker {
    /** Does one job. */
    void runJob(int job) throws IOException;
  }

  /** Throws {@link CancellationException} if the caller has aborted or been interrupted. */
  public void checkAborted() {
    Interrupts.checkInterrupted();
    if (progress.aborted()) {
      throw new CancellationException("aborted");
    }
  }

  /**
   * Starts jobs 0 to {@code count - 1} in order, on one worker for each thread, and waits for them.
   * Threads start as the {@link MemoryBudget} allows, so jobs must not depend on their number.
   * After a failure no further job starts, and the first failure is thrown.
   */
  public void runJobs(int count, Supplier<Worker> workers) throws IOException {
    JobBatch batch = new JobBatch(count, workers);
    batch.runRemainingJobs(true);
    batch.joinHelpers();
    Throwable failure = batch.failure;
    if (failure instanceof IOException e) {
      throw e;
    } else if (failure instanceof RuntimeException e) {
      throw e;
    } else if (failure instanceof Error e) {
      throw e;
    }
  }

  /** Returns workers that can be aborted with these, but report no progress. */
  public Workers withoutProgress() {
    return new Workers(
        threads,
        new Progress() {
          @Override
          public boolean aborted() {
            return progress.aborted();
          }
        });
  }

  /** Returns the default thread count. */
  static int getProcessorCount() {
    return Runtime.getRuntime().availableProcessors();
  }

  // It has no lambda and no atomic reference, each of which a fresh JVM takes long to link.
  private final class JobBatch {
    private final int count;
    private final Supplier<Worker> workers;
    private final AtomicInteger nextJob = new AtomicInteger();
    private final AtomicInteger completedCount = new AtomicInteger();
    private final List<Thread> helpers = new ArrayList<>();
    private final int maxTotalThreads = threads > 1 ? Math.max(threads, getProcessorCount()) : 1;
    private volatile @Nullable Throwable failure;

    JobBatch(int count, Supplier<Worker> workers) {
      this.count = count;
      this.workers = workers;
    }

    void runRemainingJobs(boolean isCaller) {
      try {
        if (isCaller) {
          startHelpers();
        }
        Worker worker = workers.get();
        while (failure == null) {
          checkAborted();
          int job = nextJob.getAndIncrement();
          if (job >= count) {
            return;
          }
          worker.runJob(job);
          int doneCount = completedCount.incrementAndGet();
          if (isCaller) {
            progress.advanced(doneCount / (float) count);
            // Other calls may have released memory or cores.
            startHelpers();
          }
        }
      } catch (IOException | RuntimeException | Error e) {
        recordFailure(e);
      }
    }

    private void startHelpers() {
      int unclaimedJobs = count - nextJob.get();
      for (int started = 1; started < unclaimedJobs && helpers.size() + 1 < threads; started++) {
        HelperThread helper = new HelperThread(this, helpers.size() + 1);
        helpers.add(helper);
        if (!helper.tryStart(maxTotalThreads)) {
          helpers.remove(helpers.size() - 1);
          return;
        }
      }
    }

    // Helpers write to the caller's picture, so even an interrupted caller must wait for them.
    void joinHelpers() {
      boolean interrupted = false;
      for (int i = 0; i < helpers.size(); ) {
        try {
          helpers.get(i).join();
          i++;
        } catch (InterruptedException e) {
          interrupted = true;
          for (int j = i; j < helpers.size(); j++) {
            helpers.get(j).interrupt();
          }
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }

    private synchronized void recordFailure(Throwable cause) {
      if (failure == null) {
        failure = cause;
      }
    }
  }

  private static final class HelperThread extends Thread {
    private final JobBatch batch;
    private @Nullable Reservation reservation;

    HelperThread(JobBatch batch, int index) {
      super("spdi-worker-" + index);
      this.batch = batch;
      setDaemon(true);
    }

    boolean tryStart(int maxTotalThreads) {
      Reservation granted = MemoryBudget.SHARED.tryReserveWorker(this, maxTotalThreads);
      if (granted == null) {
        return false;
      }
      reservation = granted;
      try {
        start();
        return true;
      } catch (OutOfMemoryError e) {
        // The operating system has no thread to give, and the caller can do the jobs alone.
        granted.close();
        return false;
      }
    }

    @Override
    public void run() {
      batch.runRemainingJobs(false);
      Objects.requireNonNull(reservation).close();
    }
  }
}
