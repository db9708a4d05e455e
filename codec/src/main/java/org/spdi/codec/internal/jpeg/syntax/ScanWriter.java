package org.spdi.codec.internal.jpeg.syntax;

import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;

/**
 * Huffman-encodes the part of one scan that lies in one strip. The part ends at its last complete
 * byte, and the next strip's entry state repeats the remaining bits, so strips are independent.
 */
final class ScanWriter extends ScanCoder {
  private static final int MAX_EXTRA_ZRL_COUNT = 4;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final IntervalWriter out = new IntervalWriter(bytes);
  private final OverrideReader overrides;
  private final @Nullable EobRunPredictor predictor;
  private int paddingBits = 0xff;

  ScanWriter(JpegScan scan, CoefficientStrip strip, OverrideReader overrides) {
    super(strip.getFrame(), scan);
    this.overrides = overrides;
    selectStrip(strip);
    predictor = band.hasEobRuns() ? new EobRunPredictor(this) : null;
  }

  /** Returns the bytes that normally follow an interval. */
  static byte[] createDefaultGap(int restartMarker) {
    return restartMarker == 0 ? new byte[0] : new byte[] {-1, (byte) restartMarker};
  }

  byte[] writeStrip() throws FormatException {
    if (overrides.isDue(ScanOverride.ENTRY_STATE, 0)) {
      FieldReader fields = overrides.getFields(ScanOverride.ENTRY_STATE);
      int partialByte = Math.max(1, fields.readUnsignedByte());
      int count = 31 - Integer.numberOfLeadingZeros(partialByte);
      out.writeBits(partialByte - (1 << count), count);
      readRunState(fields);
      for (int slot = 0; band.start() == 0 && slot < dcPredictions.length; slot++) {
        dcPredictions[slot] = (short) fields.readFixed(2);
      }
    }
    codeStrip();
    out.flushBytes();
    return bytes.toByteArray();
  }

  private void readRunState(FieldReader fields) throws FormatException {
    int state = fields.readVarint();
    isExhausted = state == 0;
    eobRun = state - 1;
  }

  @Override
  void codeBlock(int slot, int block, boolean startsMcu) throws FormatException {
    if (isExhausted) {
      return;
    }
    out.reserveBlock();
    if (overrides.isDue(ScanOverride.RAW_BLOCK, blockNumber)) {
      writeRawBlock();
      dcPredictions[slot] = coefficients[slot][64 * block] >> band.shift();
    } else if (predictor != null) {
      writeProgressiveAc(block, predictor);
    } else {
      writeDc(slot, block);
      if (band.end() > 0 && writeAc(slot, block, nonzeroMasks[slot][block])) {
        writeSymbol(acCodes[slot][0], 0, 0);
      }
    }
  }

  private void writeRawBlock() throws FormatException {
    FieldReader fields = overrides.getFields(ScanOverride.RAW_BLOCK);
    readRunState(fields);
    int bitCount = fields.readVarint();
    if (bitCount > 8 * IntervalWriter.MAX_BLOCK_BYTES) {
      throw new CorruptDataException("a raw JPEG block must have <= 4096 bits, got " + bitCount);
    }
    for (; bitCount > 0; bitCount -= 8) {
      int count = Math.min(8, bitCount);
      out.writeBits(fields.readUnsignedByte() & ((1 << count) - 1), count);
    }
    overrides.advance(ScanOverride.RAW_BLOCK);
  }

  /** Writes the code of an encoding table's entry, then the low {@code count} of {@code bits}. */
  private void writeSymbol(int entry, int bits, int count) {
    out.writeBits(
        (long) (entry >>> 8) << count | (bits & ((1 << count) - 1)), (entry & 31) + count);
  }

  private void writeDc(int slot, int block) {
    int value = coefficients[slot][64 * block] >> band.shift();
    if (band.isRefinement()) {
      out.writeBits(value & 1, 1);
      return;
    }
    int difference = value - dcPredictions[slot];
    dcPredictions[slot] = value;
    int size = 32 - Integer.numberOfLeadingZeros(Math.abs(difference));
    writeSymbol(dcCodes[slot][size], difference + (difference >> 31), size);
  }

  /** Writes the coefficients at {@code positions}, and returns whether an EOB has to follow. */
  private boolean writeAc(int slot, int block, long positions) throws FormatException {
    int[] codes = acCodes[slot];
    int next =
        out.writeCoefficients(
            codes,
            coefficients[slot],
            64 * block,
            positions,
            Math.max(1, band.start()),
            band.shift());
    if (overrides.isDue(ScanOverride.EXTRA_ZRL, blockNumber)) {
      for (int i = overrides.readValue(ScanOverride.EXTRA_ZRL, MAX_EXTRA_ZRL_COUNT); i > 0; i--) {
        writeSymbol(codes[ZRL], 0, 0);
        next += 16;
      }
    }
    return next <= band.end();
  }

  private void writeProgressiveAc(int block, EobRunPredictor runs) throws FormatException {
    long history = runs.historyMasks[blockNumber];
    long positions = runs.newMasks[blockNumber];
    if (eobRun > 0) {
      eobRun--;
    } else if (band.isRefinement()) {
      history = writeAcRefinement(block, positions, history);
      if (positions >>> band.end() == 0) {
        startEobRun(runs);
      }
    } else if (writeAc(0, block, positions)) {
      startEobRun(runs);
    }
    writeCorrections(block, history);
  }

  private void startEobRun(EobRunPredictor runs) throws FormatException {
    eobRun =
        overrides.isDue(ScanOverride.EOB_RUN, blockNumber)
            ? overrides.readValue(ScanOverride.EOB_RUN, EobRunPredictor.MAX_RUN - 1)
            : runs.predictRun(blockNumber, EobRunPredictor.MAX_RUN) - 1;
    int bitCount = 31 - Integer.numberOfLeadingZeros(eobRun + 1);
    writeSymbol(acCodes[0][bitCount << 4], eobRun + 1, bitCount);
  }

  /** Writes the new coefficients, and returns the part of {@code history} after the last. */
  private long writeAcRefinement(int block, long positions, long history) {
    int[] codes = acCodes[0];
    long uncorrected = history;
    long zeros = band.getAcMask() & ~history;
    for (long mask = positions; mask != 0; ) {
      long target = Long.lowestOneBit(mask);
      int run = Long.bitCount(zeros & (target - 1));
      if (run > 15) {
        for (int i = 0; i < 15; i++) {
          zeros &= zeros - 1;
        }
        target = Long.lowestOneBit(zeros);
        writeSymbol(codes[ZRL], 0, 0);
      } else {
        int value = coefficients[0][64 * block + Long.numberOfTrailingZeros(target)];
        writeSymbol(codes[run << 4 | 1], ~value >>> 31, 1);
        mask ^= target;
      }
      writeCorrections(block, uncorrected & (target - 1));
      uncorrected &= -target;
      zeros &= -target << 1;
    }
    return uncorrected;
  }

  private void writeCorrections(int block, long positions) {
    short[] values = coefficients[0];
    int shift = band.shift();
    for (long mask = positions; mask != 0; ) {
      int count = Math.min(Long.bitCount(mask), 56);
      long bits = 0;
      for (int i = 0; i < count; i++, mask &= mask - 1) {
        int magnitude = Math.abs(values[64 * block + Long.numberOfTrailingZeros(mask)]);
        bits = bits << 1 | (magnitude >> shift & 1);
      }
      out.writeBits(bits, count);
    }
  }

  @Override
  void finishInterval(int restartMarker) throws FormatException {
    if (overrides.isDue(ScanOverride.PADDING, blockNumber)) {
      paddingBits = overrides.readValue(ScanOverride.PADDING, 0xff);
    }
    byte[] gap = createDefaultGap(restartMarker);
    if (overrides.isDue(ScanOverride.GAP, blockNumber)) {
      gap = overrides.getFields(ScanOverride.GAP).readLengthPrefixed();
      overrides.advance(ScanOverride.GAP);
    }
    out.finishInterval(paddingBits, gap);
  }
}
