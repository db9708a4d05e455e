package org.spdi.codec.internal.atoms.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.syntax.Atom;
import org.spdi.codec.internal.atoms.syntax.AtomComposition;
import org.spdi.codec.internal.atoms.syntax.AtomsSyntax;
import org.spdi.codec.internal.atoms.syntax.LogisticModel;
import org.spdi.codec.internal.atoms.syntax.Pyramid;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.work.Progress;

/**
 * Rate control: lowers λ in each round until the stream reaches {@code maxBytes}, and then trims
 * it.
 */
public final class AtomRateControl {
  private static final float ENERGY_PER_INITIAL_LAMBDA = 800;
  private static final float STEP_PER_SQRT_LAMBDA = 3.2f;

  /** A picture is downsampled until it has at most this many coded pixels per byte. */
  private static final long PIXELS_PER_BYTE = 256;

  private static final long MIN_CODED_PIXELS = 1 << 16;
  private static final long MAX_VALUES = Pyramid.MAX_BLOCKS * 64L;

  /** Measured: three float channels at all pyramid levels, and their copies during a round. */
  private static final int HEAP_BYTES_PER_PIXEL = 28;

  /** Rounds are bounded, since λ and the stream's length need not settle. */
  private static final int MAX_ROUNDS = 400;

  /** At this step index or a finer one, a downsampled picture has no detail left to code. */
  private static final int EXHAUSTED_STEP_INDEX = 24;

  /** The maximum number of restarts at twice the resolution. */
  private static final int MAX_RETRIES = 2;

  private static final int MAX_REINSERTIONS = 12;

  private final AtomsModel model;
  private final SampleSource source;
  private final AtomSearchConfig config;
  private final int maxBytes;
  private final Progress progress;
  private final Workers workers;
  private float completedFraction;

  /** {@code maxBytes} limits the length of the stream. */
  public AtomRateControl(
      AtomsModel model,
      SampleSource source,
      AtomSearchConfig config,
      int maxBytes,
      Workers workers) {
    this.model = model;
    this.source = source;
    this.config = config;
    this.maxBytes = maxBytes;
    progress = workers.progress();
    this.workers = workers.withoutProgress();
  }

  /** Estimates the peak heap of an encode to {@code maxBytes} bytes, allowing for one retry. */
  public static long estimateHeapBytes(SampleLayout layout, long maxBytes) {
    long pixels = 4 * Math.max(MIN_CODED_PIXELS, PIXELS_PER_BYTE * Math.min(maxBytes, MAX_VALUES));
    return HEAP_BYTES_PER_PIXEL * Math.min(layout.bounds().pixels(), Math.min(pixels, MAX_VALUES));
  }

  /** Returns the stream. */
  public byte[] encode() throws IOException {
    SampleLayout layout = source.layout();
    int reduction = selectReduction(layout, Math.max(MIN_CODED_PIXELS, PIXELS_PER_BYTE * maxBytes));
    int minReduction = Math.max(reduction - MAX_RETRIES, selectReduction(layout, Long.MAX_VALUE));
    while (true) {
      AtomComposition composition = runPursuit(new Pyramid(layout, reduction)).getComposition();
      byte[] stream = writeStream(composition);
      if (composition.stepIndex() > EXHAUSTED_STEP_INDEX
          || reduction == minReduction
          || composition.atoms().isEmpty()) {
        progress.advanced(1);
        return stream.length <= maxBytes ? stream : trimToBudget(composition);
      }
      reduction--;
    }
  }

  private int selectReduction(SampleLayout layout, long maxPixels) {
    int margin = AtomSearchTables.of(model).maxRadius + Pyramid.BLOCK_SIDE;
    for (int reduction = 0; ; reduction++) {
      int width = Pyramid.reduceLength(layout.width(), reduction);
      int height = Pyramid.reduceLength(layout.height(), reduction);
      if ((long) width * height <= maxPixels
          && ResidualGrid.computePlaneSize(width, height, margin) <= MAX_VALUES) {
        return reduction;
      }
    }
  }

  /** Runs until the stream slightly exceeds {@code maxBytes}, or λ reaches its minimum. */
  public MatchingPursuit runPursuit(Pyramid pyramid) throws IOException {
    MatchingPursuit pursuit = new MatchingPursuit(model, source, pyramid, config, workers);
    // The base is only as precise as the step, and in a small picture must hold a flat color.
    float minStep = pyramid.getTopLevel() < 4 ? 1 : 4;
    float minLambda = minStep * minStep / (STEP_PER_SQRT_LAMBDA * STEP_PER_SQRT_LAMBDA);
    float lambda = Math.max(minLambda, pursuit.getEnergy() / ENERGY_PER_INITIAL_LAMBDA);
    int stepIndex = 0;
    int finalRoundCount = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      // The last rounds keep their step, so that they refine the same quantized atoms.
      if (finalRoundCount <= config.finalRoundCount() / 2 || pursuit.countAtoms() == 0) {
        stepIndex = selectStepIndex(lambda);
      }
      pursuit.runRound(lambda, stepIndex);
      AtomComposition composition = pursuit.getComposition();
      int length = writeStream(composition).length;
      // A target 0.4% above maxBytes leaves atoms to trim.
      float factor = (float) StrictMath.pow(length / (1.004 * maxBytes + 1), 1.2);
      if (length < maxBytes) {
        if (lambda <= minLambda || pursuit.countAtoms() == AtomComposition.MAX_ATOMS) {
          break;
        }
      } else if (stepIndex < AtomComposition.STEP_COUNT - 1 && isMostlyBase(composition)) {
        factor = 2;
        finalRoundCount = -1;
      } else if (finalRoundCount
          >= config.finalRoundCount() * (length > 1.1 * maxBytes + 4 ? 3 : 1)) {
        break;
      }
      finalRoundCount += factor * config.lambdaDivisor() > 1 ? 1 : 0;
      lambda =
          Math.max(minLambda, lambda * Math.max(1 / config.lambdaDivisor(), Math.min(2, factor)));
      reportProgress(
          Math.min(1, (float) length / maxBytes),
          Math.min(1, finalRoundCount / (config.finalRoundCount() + 1f)));
    }
    return pursuit;
  }

  private boolean isMostlyBase(AtomComposition composition) throws FormatException {
    return writeStream(composition.withAtoms(List.of())).length > 0.75 * maxBytes;
  }

  private void reportProgress(float byteFraction, float finalRoundFraction) {
    completedFraction =
        Math.max(completedFraction, 0.6f * byteFraction + 0.4f * finalRoundFraction);
    progress.advanced(completedFraction);
  }

  private static int selectStepIndex(float lambda) {
    double step = STEP_PER_SQRT_LAMBDA * Math.sqrt(lambda);
    int index = 0;
    while (index < AtomComposition.STEP_COUNT - 1
        && AtomComposition.getStep(index) * 1.044 < step) {
      index++;
    }
    return index;
  }

  /** Removes the atoms with the lowest gain, and then reinserts those that still fit. */
  private byte[] trimToBudget(AtomComposition composition) throws FormatException {
    List<Atom> atoms = composition.atoms();
    int fittingCount = 0;
    int excessCount = atoms.size();
    while (excessCount - fittingCount > 1) {
      int middle = (fittingCount + excessCount) >>> 1;
      if (writeStream(composition.withAtoms(atoms.subList(0, middle))).length <= maxBytes) {
        fittingCount = middle;
      } else {
        excessCount = middle;
      }
    }
    List<Atom> keptAtoms = new ArrayList<>(atoms.subList(0, fittingCount));
    byte[] bestStream = writeStream(composition.withAtoms(keptAtoms));
    int end = Math.min(atoms.size(), excessCount + MAX_REINSERTIONS);
    for (int i = excessCount; i < end && bestStream.length < 0.998 * maxBytes; i++) {
      keptAtoms.add(atoms.get(i));
      byte[] stream = writeStream(composition.withAtoms(keptAtoms));
      if (stream.length <= maxBytes) {
        bestStream = stream;
      } else {
        keptAtoms.remove(keptAtoms.size() - 1);
      }
    }
    // No bytes at all are a valid stream, of mid-grey.
    return bestStream.length <= maxBytes ? bestStream : new byte[0];
  }

  private byte[] writeStream(AtomComposition composition) throws FormatException {
    return AtomsSyntax.writeStream(model, new LogisticModel(model), composition);
  }
}
