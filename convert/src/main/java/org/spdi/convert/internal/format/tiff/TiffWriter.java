package org.spdi.convert.internal.format.tiff;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.DeflaterOutputStream;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.format.Document;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/** Writes pages as interleaved, Deflate-compressed strips of 1, 2, 4, 8 or 16 bits per sample. */
final class TiffWriter {
  private static final int STRIP_SIZE = 1 << 18;

  private TiffWriter() {}

  static byte[] write(Document pages) throws IOException {
    DirectoryWriter output = null;
    for (int i = 0; i < pages.count(); i++) {
      Page page = pages.readPage(i);
      TiffDirectory exif = new TiffDirectory();
      ByteOrder order = ByteOrder.BIG_ENDIAN;
      byte[] exifBytes = page.metadata().exif();
      try {
        if (exifBytes != null) {
          DirectoryReader reader = new DirectoryReader(exifBytes);
          exif = reader.readFirstDirectory();
          order = reader.getByteOrder();
          if (reader.hasSecondDirectory()) {
            pages.report().addDropped("the Exif thumbnail");
          }
        }
      } catch (IOException e) {
        pages.report().addDropped("invalid Exif data");
      }
      if (output == null) {
        // A maker note inherits the byte order of its file.
        output = new DirectoryWriter(order, MakerNotes.findMakerNote(exif));
      }
      TiffDirectory tags = TiffMetadata.createTags(page.metadata(), exif, pages.report());
      Page stored = toStorableLayout(page);
      putLayout(stored, tags);
      writeStrips(stored, tags, output);
      output.appendDirectory(tags, pages.report());
    }
    if (output == null) {
      throw new IllegalArgumentException("page count must be >= 1, got " + pages.count());
    }
    return output.toBytes();
  }

  // Few readers support other depths, and a ColorMap has no alpha.
  private static Page toStorableLayout(Page page) {
    SampleLayout layout = page.layout();
    Palette palette = page.palette();
    if (palette != null) {
      return palette.hasAlpha() || layout.depth() > 8 ? PixelConversions.expandPalette(page) : page;
    }
    boolean packedGray = layout.planes() == 1 && 8 % layout.depth() == 0;
    return packedGray ? page : PixelConversions.rescaleDepth(page, layout.depth() > 8 ? 16 : 8);
  }

  // Palette indices are widened to the next power of two.
  private static int getStoredDepth(SampleLayout layout) {
    return Integer.highestOneBit(2 * layout.depth() - 1);
  }

  // The JDK's reader supports the predictor only at 8 bits.
  private static boolean usesPredictor(SampleLayout layout) {
    return layout.depth() == 8 && layout.colours() != Colours.PALETTE;
  }

  private static void putLayout(Page page, TiffDirectory tags) {
    SampleLayout layout = page.layout();
    Photometric photometric =
        switch (layout.colours()) {
          case GREY -> Photometric.BLACK_IS_ZERO;
          case RGB -> Photometric.RGB;
          case PALETTE -> Photometric.PALETTE;
          case CMYK -> Photometric.CMYK;
        };
    int[] depths = new int[layout.planes()];
    Arrays.fill(depths, getStoredDepth(layout));
    tags.putLongs(TiffTag.IMAGE_WIDTH, layout.width());
    tags.putLongs(TiffTag.IMAGE_LENGTH, layout.height());
    tags.putShorts(TiffTag.BITS_PER_SAMPLE, depths);
    tags.putShorts(TiffTag.COMPRESSION, TiffCompression.DEFLATE.code);
    tags.putShorts(TiffTag.PHOTOMETRIC_INTERPRETATION, photometric.code);
    tags.putShorts(TiffTag.SAMPLES_PER_PIXEL, layout.planes());
    tags.putShorts(TiffTag.PLANAR_CONFIGURATION, 1);
    if (layout.alpha()) {
      tags.putShorts(TiffTag.EXTRA_SAMPLES, StorageLayout.UNASSOCIATED_ALPHA);
    }
    if (usesPredictor(layout)) {
      tags.putShorts(TiffTag.PREDICTOR, StorageLayout.HORIZONTAL_PREDICTOR);
    }
    Palette palette = page.palette();
    if (palette != null) {
      int size = 1 << depths[0];
      int[] colorMap = new int[3 * size];
      Arrays.setAll(colorMap, i -> ((palette.argb(i % size) >> (16 - i / size * 8)) & 0xff) * 257);
      tags.putShorts(TiffTag.COLOR_MAP, colorMap);
    }
  }

  private static void writeStrips(Page page, TiffDirectory tags, DirectoryWriter output)
      throws IOException {
    SampleLayout layout = page.layout();
    byte[] packedRow =
        new byte[(layout.width() * layout.planes() * getStoredDepth(layout) + 7) / 8];
    int rowsPerStrip = Math.min(layout.height(), Math.max(1, STRIP_SIZE / packedRow.length));
    int[] offsets = new int[(layout.height() + rowsPerStrip - 1) / rowsPerStrip];
    int[] byteCounts = new int[offsets.length];
    int[][] rows = new int[layout.planes()][layout.width()];
    for (int strip = 0; strip < offsets.length; strip++) {
      ByteArrayOutputStream compressed = new ByteArrayOutputStream();
      try (OutputStream deflater = new DeflaterOutputStream(compressed)) {
        int bottom = Math.min(layout.height(), (strip + 1) * rowsPerStrip);
        for (int y = strip * rowsPerStrip; y < bottom; y++) {
          page.samples().read(0, y, layout.width(), rows);
          packRow(rows, layout, output.getByteOrder(), packedRow);
          deflater.write(packedRow);
        }
      }
      offsets[strip] = output.appendData(compressed.toByteArray());
      byteCounts[strip] = compressed.size();
    }
    tags.putLongs(TiffTag.ROWS_PER_STRIP, rowsPerStrip);
    tags.putLongs(TiffTag.STRIP_OFFSETS, offsets);
    tags.putLongs(TiffTag.STRIP_BYTE_COUNTS, byteCounts);
  }

  private static void packRow(int[][] rows, SampleLayout layout, ByteOrder order, byte[] packed) {
    int depth = getStoredDepth(layout);
    int highByte = order.equals(ByteOrder.BIG_ENDIAN) ? 0 : 1;
    boolean differenced = usesPredictor(layout);
    Arrays.fill(packed, (byte) 0);
    for (int plane = 0; plane < rows.length; plane++) {
      int[] row = rows[plane];
      for (int x = 0; x < row.length; x++) {
        int value = differenced && x > 0 ? row[x] - row[x - 1] : row[x];
        int bit = (x * rows.length + plane) * depth;
        if (depth == 16) {
          packed[bit / 8 + highByte] = (byte) (value >> 8);
          packed[bit / 8 + 1 - highByte] = (byte) value;
        } else {
          packed[bit / 8] |= (byte) (value << (8 - depth - bit % 8));
        }
      }
    }
  }
}
