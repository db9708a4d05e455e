package org.spdi.convert.internal.format.tiff;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/** Unpacks an image's strips or tiles to planes of stored values, without interpreting them. */
final class SampleReader {
  private final byte[] file;
  private final StorageLayout layout;
  private final boolean littleEndian;
  private final SegmentDecompressor decompressor;
  private final double[] offsets;
  private final double[] byteCounts;
  private final int columnCount;
  private final int segmentsPerPlane;
  private final byte[] buffer;
  private final Picture picture;

  /**
   * The geometry of a decompressed segment: rows of units. A unit is a pixel, one sample of a
   * planar image, or a block of luma samples with its two chroma samples.
   */
  private record Packing(int unitWidth, int unitHeight, int samplesPerUnit, int unitsPerRow) {
    long getRowSize(int depth) {
      return ((long) unitsPerRow * samplesPerUnit * depth + 7) / 8;
    }
  }

  private SampleReader(byte[] file, StorageLayout layout, ByteOrder order) throws IOException {
    this.file = file;
    this.layout = layout;
    littleEndian = order.equals(ByteOrder.LITTLE_ENDIAN);
    decompressor = new SegmentDecompressor(layout);
    // Early writers of tiles used the strip tags.
    boolean tileTags = layout.tiled && layout.directory.containsTag(TiffTag.TILE_OFFSETS);
    TiffTag offsetsTag = tileTags ? TiffTag.TILE_OFFSETS : TiffTag.STRIP_OFFSETS;
    offsets = layout.directory.getNumbers(offsetsTag);
    byteCounts =
        layout.directory.getNumbers(
            tileTags ? TiffTag.TILE_BYTE_COUNTS : TiffTag.STRIP_BYTE_COUNTS);
    columnCount = divideRoundingUp(layout.width, layout.segmentWidth);
    segmentsPerPlane = columnCount * divideRoundingUp(layout.height, layout.segmentHeight);
    long segmentCount = (long) segmentsPerPlane * (layout.planar ? layout.samplesPerPixel : 1);
    if (offsets.length < segmentCount) {
      throw new IOException(
          "TIFF " + offsetsTag + " must have " + segmentCount + " values, got " + offsets.length);
    }
    for (int i = 0; i < segmentCount; i++) {
      if (offsets[i] < 0 || getByteCount(i) < 0 || offsets[i] + getByteCount(i) > file.length) {
        throw new EOFException();
      }
    }
    Packing packing = getPacking(0);
    long bufferSize =
        packing.getRowSize(layout.depth)
            * divideRoundingUp(layout.segmentHeight, packing.unitHeight());
    Limits.checkLimit(bufferSize, Integer.MAX_VALUE - 8, "bytes in a TIFF strip or tile");
    Limits.checkHeap(bufferSize, "a TIFF strip or tile");
    buffer = new byte[(int) bufferSize];
    Colours planes =
        switch (layout.colorChannelCount) {
          case 1 -> layout.photometric == Photometric.PALETTE ? Colours.PALETTE : Colours.GREY;
          case 3 -> Colours.RGB;
          default -> Colours.CMYK;
        };
    picture =
        Picture.allocate(
            new SampleLayout(
                layout.width, layout.height, planes, layout.depth, layout.alphaIndex >= 0));
  }

  /** Returns the color planes and then alpha. Subsampled chroma is replicated. */
  static Picture read(byte[] file, StorageLayout layout, ByteOrder order) throws IOException {
    SampleReader reader = new SampleReader(file, layout, order);
    for (int sample = 0; sample < (layout.planar ? layout.samplesPerPixel : 1); sample++) {
      for (int i = 0; i < reader.segmentsPerPlane && layout.getPlane(sample) >= 0; i++) {
        reader.readSegment(sample, i);
      }
    }
    return reader.picture;
  }

  private void readSegment(int firstSample, int indexInPlane) throws IOException {
    int index = firstSample * segmentsPerPlane + indexInPlane;
    if (offsets[index] == 0 && getByteCount(index) == 0) {
      // Sparse files omit segments whose samples are all 0.
      return;
    }
    int left = indexInPlane % columnCount * layout.segmentWidth;
    int top = indexInPlane / columnCount * layout.segmentHeight;
    Packing packing = getPacking(firstSample);
    int visibleHeight = Math.min(layout.segmentHeight, layout.height - top);
    int rowCount = divideRoundingUp(visibleHeight, packing.unitHeight());
    decompressSegment(index, packing, rowCount);
    int rowSize = (int) packing.getRowSize(layout.depth);
    int[] row = new int[packing.unitsPerRow() * packing.samplesPerUnit()];
    for (int i = 0; i < rowCount; i++) {
      unpackRow(i * rowSize, row);
      if (layout.differenced) {
        int mask = (1 << layout.depth) - 1;
        for (int j = packing.samplesPerUnit(); j < row.length; j++) {
          row[j] = (row[j] + row[j - packing.samplesPerUnit()]) & mask;
        }
      }
      int y = top + i * packing.unitHeight();
      if (packing.unitWidth() * packing.unitHeight() == 1) {
        storePixels(row, packing, firstSample, left, y);
      } else {
        storeBlocks(row, packing, firstSample, left, y, top + visibleHeight);
      }
    }
  }

  private void decompressSegment(int index, Packing packing, int rowCount) throws IOException {
    long expectedSize = packing.getRowSize(layout.depth) * rowCount;
    int start = (int) offsets[index];
    byte[] input = Arrays.copyOfRange(file, start, start + (int) getByteCount(index));
    String prefix =
        "TIFF " + (layout.tiled ? "tile " : "strip ") + index + " (" + layout.compression + ") ";
    int size;
    try {
      size = decompressor.decompressSegment(input, packing.unitsPerRow(), rowCount, buffer);
    } catch (IOException | RuntimeException e) {
      String reason = e.getMessage() == null ? "invalid data" : e.getMessage();
      throw new IOException(prefix + "cannot be decoded: " + reason, e);
    }
    if (size < expectedSize) {
      throw new IOException(
          prefix + "is truncated: expected " + expectedSize + " bytes, got " + size);
    }
  }

  // Without a byte count, a segment extends to the next one or to the end of the file.
  private double getByteCount(int index) {
    if (index < byteCounts.length && (byteCounts[index] != 0 || offsets[index] == 0)) {
      return byteCounts[index];
    }
    boolean ascending = index + 1 < offsets.length && offsets[index + 1] > offsets[index];
    return (ascending ? offsets[index + 1] : file.length) - offsets[index];
  }

  private Packing getPacking(int firstSample) {
    boolean chromaPlane = firstSample == 1 || firstSample == 2;
    if (!layout.isSubsampled() || (layout.planar && !chromaPlane)) {
      return new Packing(1, 1, layout.planar ? 1 : layout.samplesPerPixel, layout.segmentWidth);
    }
    return new Packing(
        layout.subsamplingX,
        layout.subsamplingY,
        layout.planar ? 1 : layout.subsamplingX * layout.subsamplingY + 2,
        divideRoundingUp(layout.segmentWidth, layout.subsamplingX));
  }

  // Only 16-bit samples follow the file's byte order. Other depths are packed MSB first.
  private void unpackRow(int start, int[] row) {
    int depth = layout.depth;
    if (depth == 8) {
      for (int i = 0; i < row.length; i++) {
        row[i] = buffer[start + i] & 0xff;
      }
      return;
    }
    boolean swapBytes = depth == 16 && littleEndian;
    int position = start;
    int bitBuffer = 0;
    int bitCount = 0;
    for (int i = 0; i < row.length; i++) {
      for (; bitCount < depth; bitCount += 8) {
        bitBuffer = bitBuffer << 8 | (buffer[position++] & 0xff);
      }
      bitCount -= depth;
      int value = (bitBuffer >>> bitCount) & ((1 << depth) - 1);
      row[i] = swapBytes ? Character.reverseBytes((char) value) : value;
    }
  }

  private void storePixels(int[] row, Packing packing, int firstSample, int left, int y) {
    int width = Math.min(layout.segmentWidth, layout.width - left);
    int stride = packing.samplesPerUnit();
    for (int sample = 0; sample < stride; sample++) {
      int plane = layout.getPlane(firstSample + sample);
      for (int x = 0; x < width && plane >= 0; x++) {
        picture.set(plane, left + x, y, row[x * stride + sample]);
      }
    }
  }

  private void storeBlocks(
      int[] row, Packing packing, int firstSample, int left, int top, int bottom) {
    int width = Math.min(layout.segmentWidth, layout.width - left);
    int blockWidth = packing.unitWidth();
    int stride = packing.samplesPerUnit();
    for (int y = top; y < Math.min(top + packing.unitHeight(), bottom); y++) {
      for (int x = 0; x < width; x++) {
        int block = x / blockWidth * stride;
        if (layout.planar) {
          picture.set(firstSample, left + x, y, row[block]);
        } else {
          picture.set(0, left + x, y, row[block + (y - top) * blockWidth + x % blockWidth]);
          picture.set(1, left + x, y, row[block + stride - 2]);
          picture.set(2, left + x, y, row[block + stride - 1]);
        }
      }
    }
  }

  private static int divideRoundingUp(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
  }
}
