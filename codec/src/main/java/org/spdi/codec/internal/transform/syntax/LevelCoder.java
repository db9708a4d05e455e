package org.spdi.codec.internal.transform.syntax;

import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.LevelTables;
import org.spdi.codec.internal.transform.model.QuantizedMatrix;
import org.spdi.codec.internal.transform.model.VectorMath;

/**
 * Entropy-codes the levels of one plane, with trellis-coded quantization (dependent quantization in
 * VVC). A state machine selects one of two quantizers: index k means level 2k in quantizer 0, and
 * 2k - 1 in quantizer 1.
 */
public final class LevelCoder {
  /** No valid coefficient reaches twice this, so it bounds the levels of a corrupt stream. */
  private static final float MAX_COEFFICIENT = 1 << 16;

  /** The state transition table, with four bits for each state and index parity. */
  private static final long TRANSITIONS = 0x7337_6226_1551_0440L;

  /** Most blocks end early, so expected magnitudes are computed in chunks of this size. */
  private static final int CHUNK_SIZE = 32;

  private final float[] expectedMagnitudes = new float[BlockShape.MAX_COEFFICIENTS];
  private final int[] nonzeroPositions = new int[BlockShape.MAX_COEFFICIENTS];
  private final float[] magnitudes = new float[BlockShape.MAX_COEFFICIENTS];

  public static int getNextState(int state, int index) {
    return (int) (TRANSITIONS >> (8 * state + 4 * (index & 1))) & 7;
  }

  public static int getQuantizer(int state) {
    return state >> 1 & 1;
  }

  /** Returns the magnitude of the level that {@code index} means in a {@code quantizer}. */
  public static int toMagnitude(int index, int quantizer) {
    return Math.max(0, 2 * index - quantizer);
  }

  public static int toIndex(int level, int quantizer) {
    return (Math.abs(level) + quantizer) >> 1;
  }

  /** Codes {@code count} levels, of which the last is not 0, and returns their number. */
  int codeLevels(
      RangeCoder coder,
      LevelTables tables,
      MagnitudePredictor magnitudePredictor,
      QuantizedMatrix feedback,
      float step,
      int[] levels,
      int count) {
    int maxIndex = (int) (MAX_COEFFICIENT / step);
    char[] cdfs = tables.getCdfs();
    float[][] feedbackRows = feedback.getRows();
    float[] feedbackSums = feedback.getRowSums();
    float remaining = magnitudePredictor.total;
    int nonzeroCount = 0;
    int state = 0;
    for (int start = 0; start < feedbackRows.length; start += CHUNK_SIZE) {
      int end = Math.min(start + CHUNK_SIZE, feedbackRows.length);
      magnitudePredictor.predictMagnitudes(expectedMagnitudes, start, end);
      VectorMath.addSelectedRows(
          expectedMagnitudes, feedbackRows, nonzeroPositions, magnitudes, nonzeroCount, start, end);
      for (int i = start; i < end; i++) {
        int quantizer = getQuantizer(state);
        int bin = LevelTables.getBin(expectedMagnitudes[i]);
        int offset = (LevelTables.getContext(bin, remaining) + quantizer) * LevelTables.STRIDE;
        int index = toIndex(levels[i], quantizer);
        index = codeIndex(coder, cdfs, offset, LevelTables.getRawBitCount(bin), index, maxIndex);
        remaining -= expectedMagnitudes[i];
        state = getNextState(state, index);
        if (index == 0) {
          levels[i] = 0;
          continue;
        }
        int level = toMagnitude(index, quantizer);
        int negative = coder.codeSign(levels[i] >>> 31);
        levels[i] = (level ^ -negative) + negative;
        float magnitude = 0.5f * level;
        remaining += magnitude * feedbackSums[i];
        int continueProbability = cdfs[LevelTables.getEndOffset(LevelTables.getBin(remaining)) + 1];
        if (i + 1 == feedbackRows.length
            || coder.codeBit(continueProbability, i + 1 == count ? 1 : 0) == 1) {
          return i + 1;
        }
        nonzeroPositions[nonzeroCount++] = i;
        magnitudes[i] = magnitude;
        // Updating the coded positions too keeps the loop's length constant, which is faster.
        VectorMath.addScaled(expectedMagnitudes, feedbackRows[i], magnitude, start, end);
      }
    }
    return feedbackRows.length;
  }

  private static int codeIndex(
      RangeCoder coder, char[] cdfs, int offset, int rawBits, int index, int maxIndex) {
    int token = coder.codeSymbol(cdfs, offset, Math.min(index >> rawBits, LevelTables.ESCAPE));
    if (token == LevelTables.ESCAPE) {
      token +=
          Math.min(
              coder.codeExpGolomb((index >> rawBits) - LevelTables.ESCAPE), maxIndex >> rawBits);
    }
    return rawBits == 0
        ? token
        : token << rawBits | coder.codeBits(rawBits, index & ((1 << rawBits) - 1));
  }
}
