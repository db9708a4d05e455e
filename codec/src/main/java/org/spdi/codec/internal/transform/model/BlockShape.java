package org.spdi.codec.internal.transform.model;

import java.util.Arrays;

/** The geometry of a square or wide block. A tall block uses its transpose. */
public final class BlockShape {
  public static final int MIN_LOG = 2;
  public static final int MAX_LOG = 6;
  public static final int MAX_SIDE = 1 << MAX_LOG;

  /** The maximum number of coefficients of a block. Higher frequencies are truncated. */
  public static final int MAX_COEFFICIENTS = 256;

  /** The maximum size of a learned transform. Later coefficients are those of the DCT. */
  public static final int MAX_LOW_FREQUENCY = 64;

  /** The maximum number of reference samples of an intra predictor. */
  public static final int MAX_REFERENCES = 100;

  /** The maximum number of DCT coefficients along one axis. */
  public static final int MAX_DCT_LENGTH = 32;

  public final boolean chroma;
  public final int logWidth;
  public final int logHeight;
  public final int width;
  public final int height;
  public final int area;
  public final int coefficientCount;
  public final int lowFrequencyCount;
  public final int referenceCount;

  /** The scan order: the horizontal and vertical frequency index of each coefficient. */
  public final byte[] scanU;

  public final byte[] scanV;

  /** Each coefficient's offset in a matrix whose stride is {@link #MAX_DCT_LENGTH}. */
  public final char[] scanOffsets;

  /** The factor that normalizes each DCT basis function. */
  public final float[] scales;

  /** For each prefix of the scan, the number of matrix rows that it covers. */
  public final byte[] rowCounts;

  /** For each prefix of the scan and each row, the number of coefficients that it covers. */
  private final byte[] rowLengths;

  /** The radial frequency of each coefficient, where 1 is the Nyquist frequency of an axis. */
  public final float[] frequencies;

  /** The typical frequency of the truncated coefficients, for the encoder's error weights. */
  public final float truncatedFrequency;

  public BlockShape(boolean chroma, int logWidth, int logHeight) {
    this.chroma = chroma;
    this.logWidth = logWidth;
    this.logHeight = logHeight;
    width = 1 << logWidth;
    height = 1 << logHeight;
    area = width * height;
    coefficientCount = Math.min(area, MAX_COEFFICIENTS);
    lowFrequencyCount =
        area <= MAX_LOW_FREQUENCY ? area : chroma ? MAX_LOW_FREQUENCY / 2 : MAX_LOW_FREQUENCY;
    referenceCount =
        2
                * (getReferenceLength(width) / getSubsampling(width)
                    + getReferenceLength(height) / getSubsampling(height))
            + 4;
    scanU = new byte[coefficientCount];
    scanV = new byte[coefficientCount];
    frequencies = new float[coefficientCount];
    scanOffsets = new char[coefficientCount];
    scales = new float[coefficientCount];
    rowCounts = new byte[coefficientCount + 1];
    rowLengths = new byte[(coefficientCount + 1) * MAX_DCT_LENGTH];
    int[] order = createScanOrder();
    for (int i = 0; i < coefficientCount; i++) {
      scanU[i] = (byte) (order[i] % MAX_DCT_LENGTH);
      scanV[i] = (byte) (order[i] / MAX_DCT_LENGTH % MAX_DCT_LENGTH);
      rowCounts[i + 1] = (byte) Math.max(rowCounts[i], scanV[i] + 1);
      System.arraycopy(
          rowLengths, i * MAX_DCT_LENGTH, rowLengths, (i + 1) * MAX_DCT_LENGTH, MAX_DCT_LENGTH);
      rowLengths[(i + 1) * MAX_DCT_LENGTH + scanV[i]]++;
      scanOffsets[i] = (char) (scanV[i] * MAX_DCT_LENGTH + scanU[i]);
      scales[i] = FastMath.sqrt((scanU[i] == 0 ? 1f : 2f) * (scanV[i] == 0 ? 1f : 2f) / area);
      float u = scanU[i] / (float) width;
      float v = scanV[i] / (float) height;
      frequencies[i] = FastMath.sqrt(u * u + v * v);
    }
    // The mean of the lowest truncated frequency and the mean frequency of white noise.
    truncatedFrequency = 0.5f * (FastMath.sqrt(1.6f * coefficientCount / area) + 0.85f);
  }

  /** Returns the length of a reference line, which extends past a {@code side} of the block. */
  public static int getReferenceLength(int side) {
    return side <= 8 ? 2 * side : side + side / 2;
  }

  /**
   * Returns the number of reference pixels along a {@code side} that are averaged into one sample.
   */
  public int getSubsampling(int side) {
    return Math.max(1, side >> (chroma ? 3 : 4));
  }

  /**
   * Returns the number of coefficients of a {@code row} among the first {@code count} of the scan.
   */
  public int getRowLength(int row, int count) {
    return rowLengths[count * MAX_DCT_LENGTH + row];
  }

  public boolean isSquare() {
    return width == height;
  }

  /** Returns whether the learned transforms apply to pixels rather than to DCT coefficients. */
  public boolean skipsDct() {
    return area <= MAX_LOW_FREQUENCY;
  }

  /** Returns the number of planes that share a block. */
  public int getPlaneCount() {
    return chroma ? 2 : 1;
  }

  private int[] createScanOrder() {
    int[] columnRanks = computeRanks(width);
    int[] rowRanks = computeRanks(height);
    int[] order = new int[columnRanks.length * rowRanks.length];
    for (int v = 0; v < rowRanks.length; v++) {
      for (int u = 0; u < columnRanks.length; u++) {
        order[v * columnRanks.length + u] =
            ((columnRanks[u] + rowRanks[v]) * MAX_DCT_LENGTH + v) * MAX_DCT_LENGTH + u;
      }
    }
    Arrays.sort(order);
    return order;
  }

  // A power below 1 favors the axes, where luma has most of its energy. Chroma's low frequencies
  // stay within eight rows, which makes the inverse DCT faster.
  private int[] computeRanks(int side) {
    int[] ranks = new int[Math.min(side, MAX_DCT_LENGTH)];
    for (int u = 0; u < ranks.length; u++) {
      double root = Math.sqrt((u + 0.5) / side);
      // The rounding of root * root decides ties, so it is part of the format.
      ranks[u] = (int) (65536 * root * (chroma ? root : Math.sqrt(root)));
    }
    return ranks;
  }

  @Override
  public String toString() {
    return (chroma ? "chroma " : "luma ") + width + "x" + height;
  }
}
