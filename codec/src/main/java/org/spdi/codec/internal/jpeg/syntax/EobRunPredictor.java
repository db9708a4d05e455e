package org.spdi.codec.internal.jpeg.syntax;

/**
 * Predicts the EOB runs of a progressive AC scan in one strip as libjpeg writes them. It reads only
 * the bits that the scan and earlier ones code, so later scans do not change its results.
 */
final class EobRunPredictor {
  static final int MAX_RUN = 0x7fff;

  /** libjpeg ends a run when it has buffered more correction bits than this. */
  private static final int MAX_CORRECTION_BITS = 937;

  private final ScanCoder coder;
  private final int maxRun;

  /** By block number: the coefficients that become nonzero in this scan. */
  final long[] newMasks;

  /** By block number: the coefficients that earlier scans made nonzero. */
  final long[] historyMasks;

  EobRunPredictor(ScanCoder coder) {
    this.coder = coder;
    int maxRunBits = 14;
    while (maxRunBits > 0 && coder.acCodes[0][maxRunBits << 4] == 0) {
      maxRunBits--;
    }
    maxRun = (2 << maxRunBits) - 1;
    newMasks = new long[coder.rowCount * coder.columnCount];
    historyMasks = new long[newMasks.length];
    for (int row = 0; row < coder.rowCount; row++) {
      computeRowMasks(row);
    }
  }

  private void computeRowMasks(int row) {
    short[] coefficients = coder.coefficients[0];
    long bandMask = coder.band.getAcMask();
    int threshold = 1 << coder.band.shift();
    int historyThreshold = coder.band.isRefinement() ? 2 * threshold : Integer.MAX_VALUE;
    for (int column = 0; column < coder.columnCount; column++) {
      int block = row * coder.strides[0] + column;
      long significant = 0;
      long history = 0;
      for (long mask = coder.nonzeroMasks[0][block] & bandMask; mask != 0; mask &= mask - 1) {
        int k = Long.numberOfTrailingZeros(mask);
        int magnitude = Math.abs(coefficients[64 * block + k]);
        significant |= (long) ((threshold - 1 - magnitude) >>> 31) << k;
        history |= (long) ((historyThreshold - 1 - magnitude) >>> 31) << k;
      }
      newMasks[row * coder.columnCount + column] = significant & ~history;
      historyMasks[row * coder.columnCount + column] = history;
    }
  }

  /** Returns the length, at most {@code limit}, of the run that starts in a block. */
  int predictRun(int blockNumber, int limit) {
    int intervalEnd = coder.getIntervalEnd(coder.firstMcu + blockNumber) - coder.firstMcu;
    int end = Math.min(intervalEnd, newMasks.length);
    end = Math.min(end, blockNumber + Math.min(limit, maxRun));
    long afterLastNew = -1L << -Long.numberOfLeadingZeros(newMasks[blockNumber]);
    int correctionBits = Long.bitCount(historyMasks[blockNumber] & afterLastNew);
    int next = blockNumber + 1;
    while (next < end && newMasks[next] == 0 && correctionBits <= MAX_CORRECTION_BITS) {
      correctionBits += Long.bitCount(historyMasks[next++]);
    }
    return next - blockNumber;
  }
}
