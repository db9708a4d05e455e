package org.spdi.cli.convert;

import static org.spdi.cli.console.NumberFormats.formatCount;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.spdi.cli.console.FileException;
import org.spdi.cli.console.Messages;
import org.spdi.cli.console.ProgressBar;
import org.spdi.cli.files.Destination;
import org.spdi.cli.files.FileNames;
import org.spdi.cli.files.Input;
import org.spdi.cli.files.Inputs;
import org.spdi.codec.picture.LimitExceededException;
import org.spdi.codec.work.Progress;
import org.spdi.convert.internal.pipeline.Conversion;
import org.spdi.convert.internal.pipeline.Conversion.OutputFile;
import org.spdi.convert.internal.pipeline.FileConverter;

/**
 * Converts many inputs on a thread pool. The calling thread enumerates them, and writes in order.
 */
final class Batch implements Inputs.Visitor {
  // Enough to keep the pool busy behind one slow image, with few inputs in memory.
  private static final int QUEUED_JOBS_PER_THREAD = 4;

  private record QueuedJob(ConversionJob job, float progress, Future<Conversion> result) {}

  private final FileConverter converter;
  private final OutputNaming naming;
  private final Destination destination;
  private final int threadCount;
  private final ProgressBar bar;
  private final ExecutorService pool;
  private final Summary summary;
  private final Deque<QueuedJob> queue = new ArrayDeque<>();

  /** For each listed input whose output path is not unique, the name of another such input. */
  private final Map<Input, String> collisions = new HashMap<>();

  private final Map<String, String> inputNamesByOutput = new HashMap<>();
  private final AtomicInteger pendingJobCount = new AtomicInteger();

  Batch(
      FileConverter converter,
      OutputNaming naming,
      Destination destination,
      int threadCount,
      ProgressBar bar,
      Summary summary) {
    this.converter = converter;
    this.naming = naming;
    this.destination = destination;
    this.threadCount = threadCount;
    this.bar = bar;
    this.summary = summary;
    pool = Executors.newFixedThreadPool(threadCount);
  }

  void convertAll(Inputs inputs) throws IOException {
    try {
      findCollisions(inputs);
      inputs.visitAll(this);
      drainQueue();
      if (summary.convertedCount + summary.failedCount + summary.upToDateCount == 0) {
        throw inputs.getListedImages().isEmpty()
            ? inputs.createNoImagesError()
            : new IOException(
                "every input counts as an earlier output; give another directory or --to FORMAT");
      }
    } finally {
      pool.shutdownNow();
    }
  }

  @Override
  public void visitImage(Input input, float progress) throws IOException {
    if (naming.isEarlierOutput(input)) {
      return;
    }
    String outputPath = naming.getOutputPath(input);
    String otherName =
        collisions.containsKey(input) ? collisions.get(input) : inputNamesByOutput.get(outputPath);
    if (otherName != null) {
      visitError(createCollisionError(input, outputPath, otherName));
      return;
    }
    inputNamesByOutput.put(outputPath, input.name());
    pendingJobCount.incrementAndGet();
    ConversionJob job =
        new ConversionJob(input, outputPath, naming.selectFormat(input), destination);
    queue.add(new QueuedJob(job, progress, pool.submit(() -> runJob(job))));
    while (queue.size() > QUEUED_JOBS_PER_THREAD * threadCount
        || (!queue.isEmpty() && queue.element().result().isDone())) {
      finishJob(queue.remove());
    }
  }

  @Override
  public void visitUpdatedImage(Input input, float progress) throws IOException {
    drainQueue();
    for (String path : List.copyOf(inputNamesByOutput.keySet())) {
      if (inputNamesByOutput.remove(path, input.name())) {
        destination.allowUpdate(path);
      }
    }
    visitImage(input, progress);
  }

  @Override
  public void visitError(FileException error) {
    summary.failedCount++;
    bar.printMessage(Messages.describeError(error));
  }

  @Override
  public void visitNonImage() {
    summary.nonImageCount++;
  }

  // Collisions that are known in advance fail all inputs involved, and not only the later ones.
  private void findCollisions(Inputs inputs) {
    Map<String, Input> inputsByOutput = new HashMap<>();
    for (Input input : inputs.getListedImages()) {
      Input first =
          naming.isEarlierOutput(input)
              ? null
              : inputsByOutput.putIfAbsent(naming.getOutputPath(input), input);
      if (first != null) {
        collisions.put(input, first.name());
        collisions.put(first, input.name());
      }
    }
  }

  private Conversion runJob(ConversionJob job) throws FileException {
    try {
      // The last jobs divide the idle threads among themselves.
      return job.convertInput(
          converter, threadCount / Math.min(threadCount, pendingJobCount.get()), Progress.NONE);
    } finally {
      pendingJobCount.decrementAndGet();
    }
  }

  /** Returns a job's result. A job that lacked memory beside other jobs is run again alone. */
  private Conversion awaitResult(QueuedJob queued)
      throws ExecutionException, InterruptedException, FileException {
    try {
      return queued.result().get();
    } catch (ExecutionException e) {
      Throwable error =
          e.getCause() instanceof FileException attributed ? attributed.getCause() : e.getCause();
      if (threadCount == 1
          || !(error instanceof OutOfMemoryError || error instanceof LimitExceededException)) {
        throw e;
      }
    }
    for (QueuedJob other : queue) {
      try {
        other.result().get();
      } catch (ExecutionException e) {
        // It is handled when that job reaches the head of the queue.
      }
    }
    return queued.job().convertInput(converter, 1, Progress.NONE);
  }

  private void drainQueue() throws IOException {
    while (!queue.isEmpty()) {
      finishJob(queue.remove());
    }
  }

  private void finishJob(QueuedJob queued) throws IOException {
    ConversionJob job = queued.job();
    try {
      Conversion conversion = awaitResult(queued);
      for (OutputFile file : conversion.getFiles()) {
        String path = job.getPagePath(file.index(), file.count());
        String otherName = inputNamesByOutput.put(path, job.input().name());
        if (otherName != null && !path.equals(job.outputPath())) {
          throw createCollisionError(job.input(), path, otherName);
        }
        job.writeFile(file);
      }
      summary.addConversion(job, conversion, bar);
    } catch (ExecutionException e) {
      visitError(FileException.of(job.input().name(), Objects.requireNonNullElse(e.getCause(), e)));
    } catch (FileException e) {
      visitError(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while converting " + job.input().name());
    }
    bar.setLabel("Converted " + formatCount(summary.convertedCount));
    bar.advanced(queued.progress());
  }

  private FileException createCollisionError(Input input, String outputPath, String otherName) {
    String hint = naming.keepSuffix() ? "" : "; --keep-suffix distinguishes different suffixes";
    return new FileException(
        input.name(),
        "would become " + FileNames.toDisplayName(outputPath) + ", as would " + otherName + hint);
  }
}
