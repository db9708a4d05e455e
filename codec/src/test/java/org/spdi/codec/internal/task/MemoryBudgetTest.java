package org.spdi.codec.internal.task;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;
import org.spdi.codec.internal.task.MemoryBudget.Reservation;
import org.spdi.codec.work.Progress;

class MemoryBudgetTest {
  private static final long MEGABYTE = 1 << 20;

  private final List<Integer> grantedMegabytes = new CopyOnWriteArrayList<>();
  private MemoryBudget budget = createBudget(Long.MAX_VALUE);

  /** A call on its own thread that releases its reservation as soon as it is granted. */
  private record Call(Thread thread, FutureTask<Boolean> interruptStatus) {
    Throwable getFailure() {
      return assertThrows(ExecutionException.class, interruptStatus::get).getCause();
    }
  }

  /** Returns a budget with a capacity of 100 MB. */
  private static MemoryBudget createBudget(long stallTimeoutMillis) {
    return new MemoryBudget(stallTimeoutMillis) {
      @Override
      long getFreeHeapBytes() {
        return 200 * MEGABYTE;
      }
    };
  }

  private Reservation reserveMegabytes(int megabytes) throws IOException {
    return budget.reserve(0, megabytes * MEGABYTE, Progress.NONE);
  }

  /** Returns once the call is queued or finished. */
  private Call startCall(int megabytes, Progress progress) {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              try (Reservation unused = budget.reserve(0, megabytes * MEGABYTE, progress)) {
                grantedMegabytes.add(megabytes);
              } catch (InterruptedIOException e) {
                // The caller asserts that the interrupt status survives.
              }
              return Thread.currentThread().isInterrupted();
            });
    Thread thread = new Thread(task);
    thread.start();
    while (!task.isDone() && thread.getState() != Thread.State.TIMED_WAITING) {
      Thread.onSpinWait();
    }
    return new Call(thread, task);
  }

  @Test
  void admitsSingleCallAboveCapacity() throws Exception {
    startCall(500, Progress.NONE).interruptStatus.get();
    assertEquals(List.of(500), grantedMegabytes);
  }

  @Test
  void admitsCallsThatFitTogether() throws Exception {
    try (Reservation unused = reserveMegabytes(60)) {
      startCall(40, Progress.NONE);
      assertEquals(List.of(40), grantedMegabytes);
    }
  }

  @Test
  void admitsQueuedCallsInFifoOrder() throws Exception {
    Call last;
    try (Reservation unused = reserveMegabytes(60)) {
      startCall(95, Progress.NONE);
      last = startCall(10, Progress.NONE);
      assertEquals(List.of(), grantedMegabytes);
    }
    last.interruptStatus.get();
    assertEquals(List.of(95, 10), grantedMegabytes);
  }

  @Test
  void smallCallThatFitsBypassesTheQueue() throws Exception {
    try (Reservation unused = reserveMegabytes(60)) {
      startCall(95, Progress.NONE);
      startCall(1, Progress.NONE);
      assertEquals(List.of(1), grantedMegabytes);
    }
  }

  @Test
  void smallCallDoesNotBlockCallAboveCapacity() throws Exception {
    try (Reservation unused = reserveMegabytes(1)) {
      startCall(500, Progress.NONE);
      assertEquals(List.of(500), grantedMegabytes);
    }
  }

  @Test
  void nestedCallSharesTheOuterReservation() throws Exception {
    try (Reservation unused = reserveMegabytes(90)) {
      reserveMegabytes(90).close();
      assertFalse(startCall(20, Progress.NONE).interruptStatus.isDone());
    }
  }

  @Test
  void admitsACallWhileTheHolderIsBlockedOnIt() throws Exception {
    budget = createBudget(1);
    try (Reservation unused = reserveMegabytes(90)) {
      startCall(80, Progress.NONE).interruptStatus.get();
      assertEquals(List.of(80), grantedMegabytes);
    }
  }

  @Test
  void interruptDequeuesCallAndKeepsInterruptStatus() throws Exception {
    try (Reservation unused = reserveMegabytes(60)) {
      Call first = startCall(95, Progress.NONE);
      Call second = startCall(10, Progress.NONE);
      first.thread.interrupt();
      assertTrue(first.interruptStatus.get());
      second.interruptStatus.get();
      assertEquals(List.of(10), grantedMegabytes);
    }
  }

  @Test
  void abortDequeuesCall() throws Exception {
    Progress aborted =
        new Progress() {
          @Override
          public boolean aborted() {
            return true;
          }
        };
    try (Reservation unused = reserveMegabytes(60)) {
      assertInstanceOf(CancellationException.class, startCall(95, aborted).getFailure());
    }
  }

  @Test
  void limitsWorkersByMemory() throws Exception {
    try (Reservation unused = reserveMegabytes(40)) {
      assertNotNull(budget.tryReserveWorker(new Thread(() -> {}), 32));
      assertNull(budget.tryReserveWorker(new Thread(() -> {}), 32));
    }
  }

  @Test
  void limitsWorkersByTheTotalThreadCount() throws Exception {
    try (Reservation unused = reserveMegabytes(1)) {
      assertNotNull(budget.tryReserveWorker(new Thread(() -> {}), 2));
      assertNull(budget.tryReserveWorker(new Thread(() -> {}), 2));
    }
  }

  @Test
  void singleCallStartsEveryRequestedThread() throws Exception {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Phaser barrier = new Phaser(3);
    try (Reservation unused = MemoryBudget.SHARED.reserve(0, 1, Progress.NONE)) {
      new Workers(3, Progress.NONE)
          .runJobs(
              3,
              () -> {
                threads.add(Thread.currentThread());
                return job -> barrier.arriveAndAwaitAdvance();
              });
    }
    assertEquals(3, threads.size());
  }
}
