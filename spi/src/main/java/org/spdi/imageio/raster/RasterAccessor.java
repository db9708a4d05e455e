package org.spdi.imageio.raster;

import java.awt.image.ComponentSampleModel;
import java.awt.image.DataBuffer;
import java.awt.image.MultiPixelPackedSampleModel;
import java.awt.image.PixelInterleavedSampleModel;
import java.awt.image.Raster;
import java.awt.image.SampleModel;
import java.awt.image.SinglePixelPackedSampleModel;
import java.awt.image.WritableRaster;

/**
 * Reads and writes runs of integer samples in a raster.
 *
 * <p>Interleaved bytes are copied band by band, and all else as data elements: each is what the
 * JDK's rasters copy fastest. Accessing the raster's backing array would be little faster, and
 * would stop Java 2D from ever caching the image in video memory.
 */
final class RasterAccessor implements RasterRowReader {
  private final Raster raster;
  private final int elementsPerPixel;
  private final boolean pixelsShareElements;
  private final boolean interleavedBytes;

  // For each band: which of a pixel's elements holds it, and in which bits.
  private final int[] element;
  private final int[] shift;
  private final int[] mask;

  /** Wraps a raster whose sample model {@link #isSupported} accepts. */
  RasterAccessor(Raster raster) {
    this.raster = raster;
    SampleModel model = raster.getSampleModel();
    int bands = model.getNumBands();
    elementsPerPixel = model.getNumDataElements();
    pixelsShareElements = model instanceof MultiPixelPackedSampleModel;
    interleavedBytes =
        model instanceof PixelInterleavedSampleModel && model.getDataType() == DataBuffer.TYPE_BYTE;
    shift =
        model instanceof SinglePixelPackedSampleModel packed
            ? packed.getBitOffsets()
            : new int[bands];
    element = new int[bands];
    mask = new int[bands];
    for (int b = 0; b < bands; b++) {
      element[b] = b % elementsPerPixel;
      mask[b] = -1 >>> (Integer.SIZE - model.getSampleSize(b));
    }
  }

  /** Returns whether a model stores unsigned samples of at most 16 bits in a supported layout. */
  static boolean isSupported(SampleModel model) {
    int type = model.getDataType();
    if (model instanceof ComponentSampleModel) {
      return type == DataBuffer.TYPE_BYTE || type == DataBuffer.TYPE_USHORT;
    }
    return (model instanceof SinglePixelPackedSampleModel
            || model instanceof MultiPixelPackedSampleModel)
        && BitDepths.findMax(model.getSampleSize()) <= BitDepths.MAX;
  }

  @Override
  public void readRow(int x, int y, int count, int step, int[][] rows, int offset) {
    if (interleavedBytes) {
      readBands(x, y, count, step, rows, offset);
      return;
    }
    Object elements = raster.getDataElements(x, y, (count - 1) * step + 1, 1, null);
    int stride = step * elementsPerPixel;
    for (int b = 0; b < element.length; b++) {
      if (elements instanceof byte[] bytes) {
        unpackBand(bytes, element[b], stride, shift[b], mask[b], rows[b], offset, count);
      } else if (elements instanceof short[] shorts) {
        unpackBand(shorts, element[b], stride, shift[b], mask[b], rows[b], offset, count);
      } else {
        unpackBand((int[]) elements, stride, shift[b], mask[b], rows[b], offset, count);
      }
    }
  }

  private void readBands(int x, int y, int count, int step, int[][] rows, int offset) {
    int length = (count - 1) * step + 1;
    boolean inPlace = step == 1 && offset == 0;
    for (int b = 0; b < element.length; b++) {
      int[] elements = raster.getSamples(x, y, length, 1, b, inPlace ? rows[b] : null);
      if (!inPlace) {
        unpackBand(elements, step, 0, mask[b], rows[b], offset, count);
      }
    }
  }

  /**
   * Stores {@code count} pixels at (x, y) onwards, from the start of the rows. Row i goes to band
   * {@code bands[i]}, and other bands keep their samples.
   */
  void writeRow(int x, int y, int count, int[] bands, int[][] rows) {
    if (interleavedBytes) {
      for (int i = 0; i < bands.length; i++) {
        ((WritableRaster) raster).setSamples(x, y, count, 1, bands[i], rows[i]);
      }
    } else if (pixelsShareElements) {
      // Two threads may hold adjacent pixels of one byte.
      synchronized (this) {
        writeElements(x, y, count, bands, rows);
      }
    } else {
      writeElements(x, y, count, bands, rows);
    }
  }

  private void writeElements(int x, int y, int count, int[] bands, int[][] rows) {
    Object elements =
        bands.length == element.length
            ? allocateElements(count * elementsPerPixel)
            : raster.getDataElements(x, y, count, 1, null);
    for (int i = 0; i < bands.length; i++) {
      int b = bands[i];
      int preservedBits = ~(mask[b] << shift[b]);
      if (elements instanceof byte[] bytes) {
        packBand(rows[i], count, bytes, element[b], elementsPerPixel, shift[b], preservedBits);
      } else if (elements instanceof short[] shorts) {
        packBand(rows[i], count, shorts, element[b], elementsPerPixel, shift[b], preservedBits);
      } else {
        packBand(rows[i], count, (int[]) elements, shift[b], preservedBits);
      }
    }
    ((WritableRaster) raster).setDataElements(x, y, count, 1, elements);
  }

  private Object allocateElements(int length) {
    return switch (raster.getTransferType()) {
      case DataBuffer.TYPE_BYTE -> new byte[length];
      case DataBuffer.TYPE_USHORT -> new short[length];
      default -> new int[length];
    };
  }

  private static void unpackBand(
      byte[] elements,
      int start,
      int stride,
      int shift,
      int mask,
      int[] row,
      int offset,
      int count) {
    for (int i = 0; i < count; i++) {
      row[offset + i] = elements[start + i * stride] >> shift & mask;
    }
  }

  private static void unpackBand(
      short[] elements,
      int start,
      int stride,
      int shift,
      int mask,
      int[] row,
      int offset,
      int count) {
    for (int i = 0; i < count; i++) {
      row[offset + i] = elements[start + i * stride] >> shift & mask;
    }
  }

  private static void unpackBand(
      int[] elements, int stride, int shift, int mask, int[] row, int offset, int count) {
    for (int i = 0; i < count; i++) {
      row[offset + i] = elements[i * stride] >> shift & mask;
    }
  }

  private static void packBand(
      int[] row, int count, byte[] elements, int start, int stride, int shift, int preservedBits) {
    for (int i = 0, j = start; i < count; i++, j += stride) {
      elements[j] = (byte) ((elements[j] & preservedBits) | (row[i] << shift));
    }
  }

  private static void packBand(
      int[] row, int count, short[] elements, int start, int stride, int shift, int preservedBits) {
    for (int i = 0, j = start; i < count; i++, j += stride) {
      elements[j] = (short) ((elements[j] & preservedBits) | (row[i] << shift));
    }
  }

  private static void packBand(int[] row, int count, int[] elements, int shift, int preservedBits) {
    for (int i = 0; i < count; i++) {
      elements[i] = (elements[i] & preservedBits) | (row[i] << shift);
    }
  }
}
