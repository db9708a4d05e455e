package org.spdi.codec.internal.encode;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.encode.rate.StepSearch;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.search.TransformEncoder;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.Tune;

/** Rate control: searches the quantizer step for the candidate that best fills a byte budget. */
final class TargetSizeSearch {
  /** A file that is still short at such a step is the best that the layer can give. */
  private static final float MIN_FIXED_STEP = 2 * TransformEncoder.MIN_STEP;

  /** Encodes the whole candidate at a quantizer step. */
  interface StepEncoder {
    ImageCandidate encodeAtStep(float step, Workers workers) throws IOException;
  }

  /**
   * Creates an encoder whose size is smooth in the step, since it fixes the decisions made at one
   * step.
   */
  interface FixedDecisionFactory {
    StepEncoder createEncoder(float step) throws IOException;
  }

  private final SampleSource source;
  private final Tune tune;
  private final long maxBytes;
  private final long fixedBytes;
  private final TaskContext task;
  private final StepSearch initialSearch;

  /** The largest candidate that fits or, while none does, the last one, which is the coarsest. */
  private @Nullable ImageCandidate best;

  private float bestStep;

  /** {@code fixedBytes} is the size of what does not depend on the step. */
  TargetSizeSearch(
      SampleSource source, Tune tune, long maxBytes, long fixedBytes, TaskContext task) {
    this.source = source;
    this.tune = tune;
    this.maxBytes = maxBytes;
    this.fixedBytes = fixedBytes;
    this.task = task;
    initialSearch = createStepSearch();
  }

  /**
   * Corrects the initial step with a faster encoder, whose output is {@code sizeRatio} times as
   * long.
   */
  void refineInitialStep(StepEncoder fastEncoder, double sizeRatio) throws IOException {
    initialSearch.refineInitialStep(
        step ->
            (fastEncoder.encodeAtStep(step, task.createWorkers(0.15f)).getLength() - fixedBytes)
                / sizeRatio);
  }

  /** Searches the step, and again with fixed decisions if the size jumped over the budget. */
  ImageCandidate searchSteps(StepEncoder encoder, FixedDecisionFactory fixedEncoderFactory)
      throws IOException {
    ImageCandidate found = runSearch(initialSearch, encoder);
    boolean undershoots = found.getLength() < (1 - StepSearch.SIZE_TOLERANCE) * maxBytes;
    return undershoots && bestStep > MIN_FIXED_STEP
        ? runSearch(createStepSearch(), fixedEncoderFactory.createEncoder(bestStep))
        : found;
  }

  private StepSearch createStepSearch() {
    return new StepSearch(
        source, tune, TransformEncoder.MIN_STEP, TransformEncoder.MAX_STEP, maxBytes, fixedBytes);
  }

  private ImageCandidate runSearch(StepSearch search, StepEncoder encoder) throws IOException {
    search.runTrials(
        step ->
            recordCandidate(encoder.encodeAtStep(step, task.createWorkers(0.5f)), step)
                - fixedBytes);
    return Objects.requireNonNull(best);
  }

  private double recordCandidate(ImageCandidate candidate, float step) throws IOException {
    long length = candidate.getLength();
    if (best == null
        || best.getLength() > maxBytes
        || (length <= maxBytes && length > best.getLength())) {
      best = candidate;
      bestStep = step;
    }
    return (double) length;
  }
}
