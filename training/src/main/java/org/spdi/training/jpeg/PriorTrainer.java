package org.spdi.training.jpeg;

import static org.spdi.codec.internal.jpeg.model.CoefficientValueCoder.BINS_PER_LOG2;
import static org.spdi.codec.internal.jpeg.model.CoefficientValueCoder.CONTEXT_COUNT;
import static org.spdi.codec.internal.jpeg.model.CoefficientValueCoder.DIRECT_SCALE_BINS;
import static org.spdi.codec.internal.jpeg.model.CoefficientValueCoder.MEAN_BINS;
import static org.spdi.codec.internal.jpeg.model.CoefficientValueCoder.SCALE_BINS;
import static org.spdi.codec.internal.jpeg.model.SymbolDistributions.PRIOR_COUNT;
import static org.spdi.codec.internal.jpeg.model.SymbolDistributions.SYMBOL_COUNT;

import java.util.Arrays;
import java.util.List;
import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.entropy.RangeEncoder;
import org.spdi.codec.internal.jpeg.model.BlockPlane;
import org.spdi.codec.internal.jpeg.model.CoefficientValueCoder;
import org.spdi.codec.internal.jpeg.model.PlaneModel;
import org.spdi.codec.internal.jpeg.model.SymbolDistributions;

/** Fits the prior distribution of each context, by counting the symbols that coding produces. */
final class PriorTrainer {
  /** The number of symbols that weigh as much as the logistic distribution. */
  private static final int SMOOTHING = 60;

  private final double[] counts = new double[PRIOR_COUNT];

  /** Starts from logistic distributions, mixed with wider ones for the tails. */
  PriorTrainer() {
    for (int i = 0; i < PRIOR_COUNT; i++) {
      int symbol = i % SYMBOL_COUNT;
      int meanBin = i / SYMBOL_COUNT % MEAN_BINS;
      int scaleBin = i / SYMBOL_COUNT / MEAN_BINS % SCALE_BINS;
      boolean shifted = scaleBin >= DIRECT_SCALE_BINS;
      double scale = StrictMath.pow(2, (scaleBin + 0.5) / BINS_PER_LOG2 - (shifted ? 5 : 4));
      double mean = shifted ? 0 : meanBin < 8 ? meanBin / 16.0 : (meanBin % 8 - 3.75) / 8;
      double distance = Math.abs((symbol >> 1 ^ -(symbol & 1)) - mean);
      counts[i] =
          SMOOTHING
              * (0.97 * getProbability(distance, scale)
                  + 0.03 * getProbability(distance, 3 * scale));
    }
  }

  private static double getProbability(double distance, double scale) {
    return 1 / (1 + StrictMath.exp((distance - 0.5) / scale))
        - 1 / (1 + StrictMath.exp((distance + 0.5) / scale));
  }

  /** Codes the planes of {@code type} with the current priors, and counts their symbols. */
  void countSymbols(PlaneModel model, List<BlockPlane[]> samples, int type) {
    SymbolDistributions initial = new SymbolDistributions(encodePriors());
    for (BlockPlane[] sample : samples) {
      for (int component = type; component < (type == 0 ? 1 : sample.length); component++) {
        SymbolDistributions distributions =
            new SymbolDistributions(initial) {
              @Override
              protected int codeAndCountSymbol(RangeCoder coder, int context, int sourceValue) {
                counts[context * SYMBOL_COUNT + sourceValue]++;
                return super.codeAndCountSymbol(coder, context, sourceValue);
              }
            };
        model
            .createCoder(
                sample,
                component,
                new CoefficientValueCoder(new RangeEncoder(), distributions, true),
                false)
            .codePlane();
      }
    }
  }

  /** Returns the stored form of the priors. */
  byte[] encodePriors() {
    byte[] priors = new byte[PRIOR_COUNT];
    for (int context = 0; context < CONTEXT_COUNT; context++) {
      if (!CoefficientValueCoder.isReachable(context)) {
        continue;
      }
      int first = context * SYMBOL_COUNT;
      double max = Arrays.stream(counts, first, first + SYMBOL_COUNT).max().orElseThrow();
      for (int i = first; i < first + SYMBOL_COUNT; i++) {
        // A code is the top of a float's bits, relative to those of 16.
        float frequency =
            (float) Math.max(16, counts[i] / max * SymbolDistributions.decodePrior(255));
        priors[i] =
            (byte) ((Float.floatToIntBits(frequency) - Float.floatToIntBits(16) + (1 << 18)) >> 19);
      }
    }
    return priors;
  }
}
