package org.spdi.codec.internal.task;

import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.work.Progress;

/**
 * Admits concurrent calls in FIFO order while their estimated working memory fits in half of the
 * free heap. The other half covers estimation error and the application. A call that finds nothing
 * reserved is always admitted, because the free heap is only a lower bound: it excludes garbage.
 *
 * <p>A call blocks only before it holds a reservation. Nested calls and additional worker threads
 * never block, so there is no hold-and-wait.
 */
public class MemoryBudget {
  /** The budget of all calls through this class loader's copy of the codec. */
  public static final MemoryBudget SHARED = new MemoryBudget(3000);

  /** A smaller call overtakes the queue if it fits, so that icons do not wait for large scans. */
  static final long MIN_LARGE_BYTES = 4 << 20;

  /** Neither an abort nor a garbage collection notifies the monitor. */
  private static final long POLL_MILLIS = 50;

  private final long stallTimeoutMillis;
  private final ArrayDeque<Reservation> queue = new ArrayDeque<>();

  // Not a ThreadLocal, whose stale entries would pin the class loader.
  private final Map<Thread, Reservation> holders = new HashMap<>();
  private long reservedBytes;
  private int largeHolderCount;
  private long lastProgressNanos;
  private volatile boolean heartbeat;

  /** Memory that is reserved for one thread until {@link #close}. */
  public final class Reservation implements AutoCloseable {
    private final Thread thread;
    private final long callBytes;
    private final long workerBytes;

    private Reservation(Thread thread, long callBytes, long workerBytes) {
      this.thread = thread;
      this.callBytes = callBytes;
      this.workerBytes = workerBytes;
    }

    private long getBytes() {
      return callBytes + workerBytes;
    }

    private boolean isLarge() {
      return getBytes() >= MIN_LARGE_BYTES;
    }

    @Override
    public void close() {
      synchronized (MemoryBudget.this) {
        if (holders.remove(thread, this)) {
          reservedBytes -= getBytes();
          largeHolderCount -= isLarge() ? 1 : 0;
          MemoryBudget.this.notifyAll();
        }
      }
    }
  }

  /**
   * Creates a budget that admits the next call regardless of memory when no running call has made
   * progress for {@code stallTimeoutMillis}. The running calls may be blocked on a slow stream, or
   * on another thread that is itself in the queue.
   */
  MemoryBudget(long stallTimeoutMillis) {
    this.stallTimeoutMillis = stallTimeoutMillis;
  }

  /**
   * Blocks until the calling thread may start a call. A nested call shares the outer reservation.
   *
   * @param callBytes the memory that is independent of the thread count
   * @param workerBytes the memory of each thread, including the calling one
   * @throws CancellationException if {@code progress} aborts while the call is queued
   */
  public Reservation reserve(long callBytes, long workerBytes, Progress progress)
      throws InterruptedIOException {
    Thread thread = Thread.currentThread();
    if (thread.isInterrupted()) {
      throw Interrupts.createException();
    }
    Reservation request = new Reservation(thread, callBytes, workerBytes);
    synchronized (this) {
      if (holders.containsKey(thread)) {
        return request;
      }
      if ((queue.isEmpty() || !request.isLarge()) && fits(request.getBytes())) {
        return grant(request);
      }
      if (queue.isEmpty()) {
        lastProgressNanos = System.nanoTime();
      }
      queue.add(request);
    }
    try {
      while (!awaitGrant(request)) {
        if (progress.aborted()) {
          throw new CancellationException("aborted");
        }
      }
      return request;
    } finally {
      dequeue(request);
    }
  }

  /**
   * Reserves memory for one more worker of the calling thread's call. Returns null if a call is
   * queued, memory is short, or all calls together already run {@code maxThreads} threads. Work
   * outside a codec call, such as training, is not limited.
   */
  synchronized @Nullable Reservation tryReserveWorker(Thread worker, int maxThreads) {
    Reservation call = holders.get(Thread.currentThread());
    if (call == null) {
      return new Reservation(worker, 0, 0);
    }
    // The free heap already reflects the call's own destination and other shared data.
    return queue.isEmpty() && holders.size() < maxThreads && fits(call.workerBytes - call.callBytes)
        ? grant(new Reservation(worker, 0, call.workerBytes))
        : null;
  }

  /** Records that a running call has made progress. */
  void recordHeartbeat() {
    // Reading first keeps the cache line shared between cores.
    if (!heartbeat) {
      heartbeat = true;
    }
  }

  long getFreeHeapBytes() {
    return Limits.getFreeHeapBytes();
  }

  @SuppressWarnings("WaitNotInLoop") // The caller loops, to poll its progress outside the lock.
  private synchronized boolean awaitGrant(Reservation request) throws InterruptedIOException {
    // Small calls that overtake the queue must not starve a call that has to run alone.
    boolean isAlone = request.isLarge() ? largeHolderCount == 0 : holders.isEmpty();
    if (request.equals(queue.peek()) && (isAlone || fits(request.getBytes()) || isStalled())) {
      grant(request);
      lastProgressNanos = System.nanoTime();
      return true;
    }
    try {
      wait(POLL_MILLIS);
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Interrupts.createException();
    }
  }

  private synchronized void dequeue(Reservation request) {
    queue.remove(request);
    notifyAll();
  }

  private Reservation grant(Reservation request) {
    holders.put(request.thread, request);
    reservedBytes += request.getBytes();
    largeHolderCount += request.isLarge() ? 1 : 0;
    return request;
  }

  private boolean fits(long bytes) {
    return reservedBytes + bytes <= getFreeHeapBytes() / 2;
  }

  private boolean isStalled() {
    long now = System.nanoTime();
    if (heartbeat) {
      heartbeat = false;
      lastProgressNanos = now;
    }
    return TimeUnit.NANOSECONDS.toMillis(now - lastProgressNanos) > stallTimeoutMillis;
  }
}
