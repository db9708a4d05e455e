package org.spdi.codec.internal.jpeg.syntax;

import java.util.Arrays;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.frame.JpegComponent;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.internal.jpeg.syntax.JpegScan.SpectralBand;
import org.spdi.codec.picture.FormatException;

/** The order of a scan's blocks and restart intervals, and the state that both directions keep. */
abstract class ScanCoder {
  static final int ZRL = 0xf0;

  final JpegScan scan;
  final SpectralBand band;

  /** The encoding tables, coefficients and masks of each component of the scan. */
  final int[][] dcCodes;

  final int[][] acCodes;
  final short[][] coefficients;
  final long[][] nonzeroMasks;

  final int[] dcPredictions;

  /** The number of further blocks that the current EOB run covers. */
  int eobRun;

  /** Whether the data of the current restart interval ended before its last block. */
  boolean isExhausted;

  /** The index of the current block, in scan order from the start of the strip. */
  int blockNumber;

  /** The MCU columns of the scan, and its first MCU and MCU rows in the current strip. */
  final int columnCount;

  int firstMcu;
  int rowCount;

  /** For each component of the scan, the block columns and rows of an MCU, and the row stride. */
  private final int[] mcuWidths;

  private final int[] mcuHeights;
  final int[] strides;

  private final int scanRowCount;
  private final int rowsPerFrameMcuRow;

  ScanCoder(JpegFrame frame, JpegScan scan) {
    this.scan = scan;
    band = scan.band();
    int count = scan.components().size();
    dcCodes = new int[count][];
    acCodes = new int[count][];
    coefficients = new short[count][];
    nonzeroMasks = new long[count][];
    dcPredictions = new int[count];
    mcuWidths = new int[count];
    mcuHeights = new int[count];
    strides = new int[count];
    for (int slot = 0; slot < count; slot++) {
      JpegScan.ScanComponent selected = scan.components().get(slot);
      JpegComponent component = frame.components().get(selected.index());
      dcCodes[slot] = selected.dcTable().createEncodingTable();
      acCodes[slot] = selected.acTable().createEncodingTable();
      mcuWidths[slot] = count == 1 ? 1 : component.horizontalFactor();
      mcuHeights[slot] = count == 1 ? 1 : component.verticalFactor();
      strides[slot] = frame.getMcuColumnCount() * component.horizontalFactor();
    }
    // A scan of one component has MCUs of one block, and omits the padding of interleaved MCUs.
    int first = scan.components().get(0).index();
    columnCount = count == 1 ? (frame.getSampleWidth(first) + 7) / 8 : frame.getMcuColumnCount();
    scanRowCount = count == 1 ? (frame.getSampleHeight(first) + 7) / 8 : frame.getMcuRowCount();
    rowsPerFrameMcuRow = count == 1 ? frame.components().get(first).verticalFactor() : 1;
  }

  /**
   * Codes the block with index {@code block} in the strip, of the scan's component {@code slot}.
   */
  abstract void codeBlock(int slot, int block, boolean startsMcu) throws FormatException;

  /**
   * Ends a restart interval; {@code restartMarker} is the code that is due, or 0 after the last.
   */
  abstract void finishInterval(int restartMarker) throws FormatException;

  final void selectStrip(CoefficientStrip strip) {
    for (int slot = 0; slot < strides.length; slot++) {
      int index = scan.components().get(slot).index();
      coefficients[slot] = strip.getCoefficients(index);
      nonzeroMasks[slot] = strip.getNonzeroMasks(index);
    }
    int firstRow = strip.getFirstMcuRow() * rowsPerFrameMcuRow;
    rowCount = Math.min(strip.getMcuRowCount() * rowsPerFrameMcuRow, scanRowCount - firstRow);
    firstMcu = firstRow * columnCount;
    blockNumber = 0;
  }

  /** Codes all blocks of the selected strip. */
  final void codeStrip() throws FormatException {
    for (int row = 0; row < rowCount; row++) {
      codeRow(row);
    }
  }

  private void codeRow(int row) throws FormatException {
    int interval = scan.restartInterval();
    int mcuCount = columnCount * scanRowCount;
    int mcu = firstMcu + row * columnCount;
    int intervalEnd = getIntervalEnd(mcu);
    for (int column = 0; column < columnCount; column++) {
      codeMcu(row, column);
      if (++mcu == intervalEnd) {
        finishInterval(mcu == mcuCount ? 0 : MarkerParser.RST0 + ((mcu / interval - 1) & 7));
        Arrays.fill(dcPredictions, 0);
        eobRun = 0;
        isExhausted = false;
        intervalEnd = getIntervalEnd(mcu);
      }
    }
  }

  /** Returns the index of the first MCU after the restart interval that contains {@code mcu}. */
  final int getIntervalEnd(int mcu) {
    int interval = scan.restartInterval();
    int mcuCount = columnCount * scanRowCount;
    return interval == 0 ? mcuCount : Math.min(mcuCount, (mcu / interval + 1) * interval);
  }

  private void codeMcu(int row, int column) throws FormatException {
    int firstBlockNumber = blockNumber;
    for (int slot = 0; slot < strides.length; slot++) {
      int width = mcuWidths[slot];
      int block = row * mcuHeights[slot] * strides[slot] + column * width;
      for (int y = mcuHeights[slot]; y > 0; y--, block += strides[slot]) {
        for (int x = 0; x < width; x++, blockNumber++) {
          codeBlock(slot, block + x, blockNumber == firstBlockNumber);
        }
      }
    }
  }
}
