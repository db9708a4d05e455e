package org.spdi.convert.internal.format.tiff;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.format.LossReport;
import org.spdi.convert.internal.format.tiff.Subfiles.PageDirectories;
import org.spdi.convert.internal.page.Page;
import org.spdi.imageio.raster.ColorResolver;

/** Interprets stored samples as gray, RGB, CMYK or palette indices, with unassociated alpha. */
final class PageDecoder {
  private static final int MAX_16_BIT = 0xffff;

  private final byte[] file;
  private final ByteOrder order;
  private final LossReport report;

  PageDecoder(byte[] file, ByteOrder order, LossReport report) {
    this.file = file;
    this.order = order;
    this.report = report;
  }

  /** Returns a page's pixels and metadata. */
  Page decodePage(PageDirectories directories) throws IOException {
    StorageLayout layout = new StorageLayout(directories.image());
    if (layout.samplesPerPixel > layout.getPlaneCount()) {
      int count = layout.samplesPerPixel - layout.getPlaneCount();
      report.addDropped("TIFF channels other than color and alpha (" + count + ")");
    }
    Picture picture =
        layout.compression == TiffCompression.OLD_JPEG
            ? OldJpegReader.read(file, directories.chainIndex(), layout, report)
            : readColors(layout);
    Metadata metadata = TiffMetadata.read(directories, order, report);
    TiffDirectory mask = directories.mask();
    if (layout.photometric.isLab()) {
      Picture lab = mask == null ? picture : applyMask(picture, new StorageLayout(mask));
      Page rgb = new LabTransform(lab, layout.photometric).convert(report);
      return rgb.withMetadata(metadata.withIcc(null).withGamma(rgb.metadata().gamma()));
    }
    if (layout.photometric == Photometric.PALETTE) {
      int[][] colorMap = readColorMap(layout);
      boolean eightBit =
          Arrays.stream(colorMap).flatMapToInt(Arrays::stream).allMatch(v -> v % 257 == 0);
      if (eightBit && layout.alphaIndex < 0 && mask == null) {
        return new Page(picture, createPalette(colorMap), metadata);
      }
      picture = expandPalette(picture, colorMap, eightBit && layout.depth <= 8 ? 8 : 16);
    }
    if (layout.premultiplied) {
      unpremultiplyAlpha(picture);
    }
    return new Page(
        mask == null ? picture : applyMask(picture, new StorageLayout(mask)),
        null,
        ColorResolver.applyExifColorSpace(metadata, picture.layout().colours()));
  }

  private Picture readColors(StorageLayout layout) throws IOException {
    Picture picture = SampleReader.read(file, layout, order);
    if (layout.photometric == Photometric.WHITE_IS_ZERO) {
      int max = picture.layout().maxSample();
      transformRows(picture, rows -> Arrays.setAll(rows[0], x -> max - rows[0][x]));
    } else if (layout.photometric == Photometric.YCBCR) {
      transformRows(picture, new YCbCrTransform(layout)::convertRow);
    }
    return picture;
  }

  /** Returns the red, green and blue tables, scaled so that 65535 is full intensity. */
  private static int[][] readColorMap(StorageLayout layout) throws IOException {
    int[] values =
        Arrays.stream(layout.directory.getNumbers(TiffTag.COLOR_MAP))
            .mapToInt(value -> (int) value & MAX_16_BIT)
            .toArray();
    int size = 1 << layout.depth;
    if (values.length % 3 != 0 || values.length < 3 * size) {
      throw new IOException(
          "TIFF ColorMap must have " + 3 * size + " values, got " + values.length);
    }
    // Many writers store an 8-bit color in only the low or only the high byte.
    int usedBits = Arrays.stream(values).reduce(0, (a, b) -> a | b);
    boolean singleByte = usedBits <= 0xff || (usedBits & 0xff) == 0;
    int[][] tables = new int[3][size];
    for (int channel = 0; channel < 3; channel++) {
      for (int i = 0; i < size; i++) {
        int value = values[channel * (values.length / 3) + i];
        tables[channel][i] = singleByte ? ((value | value >> 8) & 0xff) * 257 : value;
      }
    }
    return tables;
  }

  private static Palette createPalette(int[][] colorMap) {
    return new Palette(
        IntStream.range(0, colorMap[0].length)
            .map(
                i ->
                    0xff000000
                        | (colorMap[0][i] / 257) << 16
                        | (colorMap[1][i] / 257) << 8
                        | colorMap[2][i] / 257)
            .toArray());
  }

  private static Picture expandPalette(Picture indices, int[][] colorMap, int depth)
      throws IOException {
    SampleLayout source = indices.layout();
    Picture rgb =
        Picture.allocate(
            new SampleLayout(source.width(), source.height(), Colours.RGB, depth, source.alpha()));
    int max = rgb.layout().maxSample();
    for (int y = 0; y < source.height(); y++) {
      for (int x = 0; x < source.width(); x++) {
        for (int plane = 0; plane < 3; plane++) {
          rgb.set(plane, x, y, scaleValue(colorMap[plane][indices.get(0, x, y)], max, MAX_16_BIT));
        }
        if (source.alpha()) {
          rgb.set(3, x, y, scaleValue(indices.get(1, x, y), max, source.maxSample()));
        }
      }
    }
    return rgb;
  }

  private void unpremultiplyAlpha(Picture picture) {
    int max = picture.layout().maxSample();
    transformRows(
        picture,
        rows -> {
          int[] alpha = rows[rows.length - 1];
          boolean clipped = false;
          for (int plane = 0; plane < rows.length - 1; plane++) {
            int[] row = rows[plane];
            for (int x = 0; x < row.length; x++) {
              if (alpha[x] > 0) {
                clipped |= row[x] > alpha[x] + 1;
                row[x] = scaleValue(Math.min(row[x], alpha[x]), max, alpha[x]);
              }
            }
          }
          if (clipped) {
            report.addWarning("premultiplied colors that exceed their alpha are clipped");
          }
        });
  }

  private Picture applyMask(Picture picture, StorageLayout maskLayout) throws IOException {
    if (maskLayout.photometric != Photometric.MASK) {
      // In other kinds of mask, neither polarity nor purpose is specified.
      report.addDropped("a TIFF mask subfile whose PhotometricInterpretation is not 4");
      return picture;
    }
    Picture mask = SampleReader.read(file, maskLayout, order);
    SampleLayout source = picture.layout();
    int depth = Math.max(source.depth(), maskLayout.depth);
    Picture masked =
        Picture.allocate(
            new SampleLayout(source.width(), source.height(), source.colours(), depth, true));
    int max = masked.layout().maxSample();
    int alphaPlane = source.colours().planes();
    for (int plane = 0; plane <= alphaPlane; plane++) {
      for (int y = 0; y < source.height(); y++) {
        for (int x = 0; x < source.width(); x++) {
          int value =
              plane < source.planes()
                  ? scaleValue(picture.get(plane, x, y), max, source.maxSample())
                  : max;
          if (plane == alphaPlane) {
            value = scaleValue(value, mask.get(0, x, y), mask.layout().maxSample());
          }
          masked.set(plane, x, y, value);
        }
      }
    }
    return masked;
  }

  private static int scaleValue(int value, int numerator, int denominator) {
    return (int) (((long) value * numerator + denominator / 2) / denominator);
  }

  private static void transformRows(Picture picture, Consumer<int[][]> transform) {
    SampleLayout layout = picture.layout();
    int[][] rows = new int[layout.planes()][layout.width()];
    for (int y = 0; y < layout.height(); y++) {
      picture.read(0, y, layout.width(), rows);
      transform.accept(rows);
      picture.write(0, y, layout.width(), 0, rows);
    }
  }
}
