package org.spdi.codec.internal.jpeg.syntax;

import java.util.Arrays;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.picture.FormatException;

/**
 * Huffman-decodes one scan, strip after strip. It accepts any data, and records an override
 * wherever {@link ScanWriter} would write other bytes for the coefficients.
 */
final class ScanParser extends ScanCoder {
  private static final int LOOKUP_SHIFT = 64 - HuffmanTable.LOOKUP_BITS;

  private final IntervalReader in;
  private final char[][] dcLookups;
  private final char[][] acLookups;
  private OverrideWriter overrides = new OverrideWriter();
  private int paddingBits;

  /** By block number, the length of the EOB run that starts there, or 0. */
  private char[] eobRuns = new char[0];

  /** Whether the current block has to be stored as bits. */
  private boolean isIrregular;

  /** Whether the current interval is missing, and the data of the previous one ended early. */
  private boolean inheritsExhaustion;

  private boolean isMcuSkipped;
  private int extraZrlCount;

  ScanParser(byte[] source, JpegFrame frame, JpegScan scan) {
    super(frame, scan);
    in = new IntervalReader(source, scan);
    dcLookups = new char[dcCodes.length][];
    acLookups = new char[acCodes.length][];
    for (int slot = 0; slot < dcCodes.length; slot++) {
      dcLookups[slot] = HuffmanTable.createLookupTable(dcCodes[slot]);
      acLookups[slot] = HuffmanTable.createLookupTable(acCodes[slot]);
    }
  }

  /** Adds the scan's bits to the next strip, and returns its overrides. */
  byte[] parseStrip(CoefficientStrip strip) throws FormatException {
    selectStrip(strip);
    overrides = new OverrideWriter();
    paddingBits = 0xff;
    eobRuns = new char[band.hasEobRuns() ? rowCount * columnCount : 0];
    if (in.position > 0 || isExhausted) {
      FieldWriter fields = overrides.add(ScanOverride.ENTRY_STATE, 0);
      fields.writeFixed(1, in.getPartialByte());
      writeRunState(fields);
      for (int slot = 0; band.start() == 0 && slot < dcPredictions.length; slot++) {
        fields.writeFixed(2, dcPredictions[slot]);
      }
    }
    codeStrip();
    if (band.hasEobRuns()) {
      recordUnpredictedRuns();
    }
    return overrides.toBytes();
  }

  private void writeRunState(FieldWriter fields) {
    fields.writeVarint(isExhausted ? 0 : eobRun + 1);
  }

  private void recordUnpredictedRuns() {
    EobRunPredictor predictor = new EobRunPredictor(this);
    for (int i = 0; i < eobRuns.length; i++) {
      int run = eobRuns[i];
      if (run > 0 && predictor.predictRun(i, run + 1) != run) {
        overrides.add(ScanOverride.EOB_RUN, i).writeVarint(run - 1);
      }
    }
    eobRuns = new char[0];
  }

  @Override
  void codeBlock(int slot, int block, boolean startsMcu) {
    if (inheritsExhaustion && !isExhausted) {
      isExhausted = true;
      recordRawBlock(0);
    }
    // As in libjpeg, zero bits complete the MCU in which the data ends, and later MCUs are empty.
    isMcuSkipped = startsMcu ? isExhausted : isMcuSkipped;
    if (isMcuSkipped) {
      return;
    }
    long start = in.position;
    isIrregular = false;
    extraZrlCount = 0;
    if (band.start() == 0) {
      parseDc(slot, block);
    }
    if (band.end() > 0) {
      if (band.isRefinement()) {
        parseAcRefinement(block);
      } else if (eobRun > 0) {
        eobRun--;
      } else {
        parseAc(slot, block);
      }
    }
    if (isExhausted) {
      in.position = start;
    } else if (isIrregular || in.position > in.getBitCount()) {
      recordRawBlock(start);
    } else if (extraZrlCount > 0) {
      overrides.add(ScanOverride.EXTRA_ZRL, blockNumber).writeVarint(extraZrlCount);
    }
  }

  private void recordRawBlock(long start) {
    isExhausted |= in.position > in.getBitCount();
    in.position = Math.min(in.position, in.getBitCount());
    FieldWriter fields = overrides.add(ScanOverride.RAW_BLOCK, blockNumber);
    writeRunState(fields);
    fields.writeVarint((int) (in.position - start));
    for (long bit = start; bit < in.position; bit += 8) {
      fields.writeFixed(1, in.peekBits(bit) >>> -Math.min(8, in.position - bit));
    }
    if (band.hasEobRuns()) {
      eobRuns[blockNumber] = 0;
    }
  }

  private int decodeSlowly(long window, int slot, boolean isDc) {
    JpegScan.ScanComponent component = scan.components().get(slot);
    int entry =
        isDc
            ? component.dcTable().decodeSlowly(window, dcCodes[slot])
            : component.acTable().decodeSlowly(window, acCodes[slot]);
    isIrregular |= entry >= HuffmanTable.IRREGULAR;
    return entry & 0xffff;
  }

  /** Returns the signed value whose {@code size} bits, 1 to 15, are at the top of {@code bits}. */
  private static int extendValue(long bits, int size) {
    return (int) (bits >>> -size) + ((int) (~bits >> 63) & (1 - (1 << size)));
  }

  private void parseDc(int slot, int block) {
    int shift = band.shift();
    if (band.isRefinement()) {
      coefficients[slot][64 * block] |= (short) (in.readBits(1) << shift);
      return;
    }
    long window = in.peekBits(in.position);
    int entry = dcLookups[slot][(int) (window >>> LOOKUP_SHIFT)];
    if (entry == 0) {
      entry = decodeSlowly(window, slot, true);
    }
    int size = entry >> 8 & 15;
    int value = dcPredictions[slot] + (size == 0 ? 0 : extendValue(window << entry, size));
    in.position += (entry & 0xff) + size;
    short coefficient = (short) (value << shift);
    coefficients[slot][64 * block] = coefficient;
    dcPredictions[slot] = coefficient >> shift;
    isIrregular |= entry >> 12 != 0 || coefficient >> shift != value;
  }

  private void parseAc(int slot, int block) {
    char[] lookup = acLookups[slot];
    short[] values = coefficients[slot];
    int end = band.end();
    int shift = band.shift();
    long position = in.position;
    long mask = 0;
    int zrlCount = 0;
    long lookahead = in.peekBits(position);
    for (int k = Math.max(1, band.start()); k <= end; k++) {
      long window = in.peekBits(position);
      // The rest of the previous window indexes the table, so the lookup overlaps the load.
      int entry = lookup[(int) (lookahead >>> LOOKUP_SHIFT)];
      if (entry == 0) {
        entry = decodeSlowly(window, slot, false);
      }
      int size = entry >> 8 & 15;
      int run = entry >> 12;
      position += (entry & 0xff) + size;
      lookahead = window << ((entry & 0xff) + size);
      k += run;
      if (size != 0) {
        zrlCount = 0;
        if (k > end || size + shift > 15) {
          isIrregular = true;
          // libjpeg stores a sequential block's coefficient past the end at the last index.
          if (band.hasEobRuns()) {
            continue;
          }
          k = end;
        }
        values[64 * block + k] = (short) (extendValue(window << entry, size) << shift);
        mask |= 1L << k;
      } else if (run == 15) {
        zrlCount++;
      } else {
        if (band.hasEobRuns()) {
          in.position = position;
          startEobRun(run);
          position = in.position;
        } else {
          isIrregular |= run != 0;
        }
        break;
      }
    }
    in.position = position;
    nonzeroMasks[slot][block] |= mask;
    extraZrlCount = zrlCount;
  }

  private void startEobRun(int bitCount) {
    int run = (1 << bitCount) + in.readBits(bitCount);
    eobRuns[blockNumber] = (char) run;
    eobRun = run - 1;
  }

  private void parseAcRefinement(int block) {
    long history = nonzeroMasks[0][block] & band.getAcMask();
    if (eobRun > 0) {
      eobRun--;
      parseCorrections(block, history);
      return;
    }
    long zeros = band.getAcMask() & ~history;
    boolean endsWithZrl = false;
    while ((zeros | history) != 0) {
      long window = in.peekBits(in.position);
      int entry = acLookups[0][(int) (window >>> LOOKUP_SHIFT)];
      if (entry == 0) {
        entry = decodeSlowly(window, 0, false);
      }
      in.position += entry & 0xff;
      int size = entry >> 8 & 15;
      int run = entry >> 12;
      if (size == 0 && run < 15) {
        startEobRun(run);
        parseCorrections(block, history);
        break;
      }
      endsWithZrl = size == 0;
      int sign = endsWithZrl ? 0 : 2 * in.readBits(1) - 1;
      for (; run > 0; run--) {
        zeros &= zeros - 1;
      }
      long target = Long.lowestOneBit(zeros);
      parseCorrections(block, history & (target - 1));
      history &= -target;
      zeros ^= target;
      isIrregular |= size > 1 || target == 0;
      if (sign != 0 && target != 0) {
        int k = Long.numberOfTrailingZeros(target);
        coefficients[0][64 * block + k] = (short) (sign << band.shift());
        nonzeroMasks[0][block] |= target;
      }
    }
    isIrregular |= endsWithZrl;
  }

  private void parseCorrections(int block, long positions) {
    short[] values = coefficients[0];
    int shift = band.shift();
    for (long mask = positions; mask != 0; ) {
      int count = Math.min(Long.bitCount(mask), 56);
      long window = in.peekBits(in.position);
      in.position += count;
      for (; count > 0; count--, mask &= mask - 1, window <<= 1) {
        int index = 64 * block + Long.numberOfTrailingZeros(mask);
        int step = (values[index] >> 31 | 1) << shift;
        values[index] += (short) (step & (int) (window >> 63));
      }
    }
  }

  @Override
  void finishInterval(int restartMarker) {
    int count = (int) -in.position & 7;
    int bits = in.readBits(count);
    int allOnes = (1 << count) - 1;
    if (bits != (paddingBits & allOnes)) {
      paddingBits = bits == allOnes ? 0xff : bits;
      overrides.add(ScanOverride.PADDING, blockNumber).writeVarint(paddingBits);
    }
    byte[] gap = in.skipToNextInterval(restartMarker);
    inheritsExhaustion = isExhausted && in.isMissing;
    if (!Arrays.equals(gap, ScanWriter.createDefaultGap(restartMarker))) {
      overrides.add(ScanOverride.GAP, blockNumber).writeLengthPrefixed(gap);
    }
  }
}
