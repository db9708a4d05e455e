package org.spdi.codec.internal.mapping;

import java.util.Arrays;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;

/** A nondecreasing, piecewise linear function from coded samples to output samples. */
public final class MappingCurve {
  private static final int MAX_SEGMENT_COUNT = 4096;

  /** The output samples at evenly spaced coded samples, from 0 to {@code maxSample}. */
  private final int[] knots;

  private final int maxSample;

  /** Takes nondecreasing {@code knots}, each from 0 to {@code maxSample}. */
  public MappingCurve(int[] knots, int maxSample) {
    this.knots = knots;
    this.maxSample = maxSample;
  }

  static MappingCurve read(FieldReader fields, int maxSample) throws FormatException {
    int segmentCount = fields.readVarint();
    if (segmentCount < 1 || segmentCount > MAX_SEGMENT_COUNT) {
      throw new CorruptDataException(
          "mapping segment count must be 1 to " + MAX_SEGMENT_COUNT + ", got " + segmentCount);
    }
    int[] knots = new int[segmentCount + 1];
    long knot = 0;
    for (int i = 0; i < knots.length; i++) {
      knot += fields.readVarint();
      if (knot > maxSample) {
        throw new CorruptDataException("mapping knot must be <= " + maxSample + ", got " + knot);
      }
      knots[i] = (int) knot;
    }
    return new MappingCurve(knots, maxSample);
  }

  void write(FieldWriter fields) {
    fields.writeVarint(knots.length - 1).writeVarint(knots[0]);
    for (int i = 1; i < knots.length; i++) {
      fields.writeVarint(knots[i] - knots[i - 1]);
    }
  }

  /** Returns the smallest output sample. */
  public int getMin() {
    return knots[0];
  }

  /** Returns the largest output sample. */
  public int getMax() {
    return knots[knots.length - 1];
  }

  /** Returns whether {@code other} is the same function. */
  public boolean hasSameKnots(MappingCurve other) {
    return Arrays.equals(knots, other.knots);
  }

  /** Returns the output sample of every coded sample. */
  char[] createDecodingTable() {
    int segmentCount = knots.length - 1;
    char[] table = new char[maxSample + 1];
    for (int coded = 0; coded <= maxSample; coded++) {
      int segment = Math.min(coded * segmentCount / maxSample, segmentCount - 1);
      int remainder = coded * segmentCount - segment * maxSample;
      long increment = (long) (knots[segment + 1] - knots[segment]) * remainder;
      table[coded] = (char) (knots[segment] + (increment + maxSample / 2) / maxSample);
    }
    return table;
  }

  /** Returns the coded sample of every output sample, clamping those outside the curve's range. */
  char[] createEncodingTable() {
    int segmentCount = knots.length - 1;
    char[] table = new char[maxSample + 1];
    for (int segment = 0; segment < segmentCount; segment++) {
      long length = (long) knots[segment + 1] - knots[segment];
      long divisor = length * segmentCount;
      for (int offset = 1; offset <= length; offset++) {
        long dividend = (segment * length + offset) * maxSample;
        table[knots[segment] + offset] = (char) ((dividend + divisor / 2) / divisor);
      }
    }
    Arrays.fill(table, getMax() + 1, table.length, (char) maxSample);
    return table;
  }
}
