package org.spdi.convert.internal.format.tiff;

import java.io.IOException;
import java.util.Arrays;
import org.spdi.codec.picture.Limits;

/** The validated layout tags of one image. A segment is a strip or a tile. */
final class StorageLayout {
  static final int ASSOCIATED_ALPHA = 1;
  static final int UNASSOCIATED_ALPHA = 2;
  static final int HORIZONTAL_PREDICTOR = 2;

  final TiffDirectory directory;
  final int width;
  final int height;
  final int depth;
  final int samplesPerPixel;
  final TiffCompression compression;
  final Photometric photometric;
  final int colorChannelCount;

  /** The index of the alpha sample in a pixel, or -1. */
  final int alphaIndex;

  final boolean premultiplied;
  final boolean planar;
  final boolean differenced;
  final boolean tiled;
  final int segmentWidth;
  final int segmentHeight;

  /** The chroma subsampling factors, which are 1 if the JPEG decoder upsamples. */
  final int subsamplingX;

  final int subsamplingY;

  StorageLayout(TiffDirectory directory) throws IOException {
    this.directory = directory;
    for (int tag : directory.invalidTags) {
      if (TiffTag.getRole(tag) == TiffTag.Role.LAYOUT) {
        throw new IOException(
            "TIFF " + TiffTag.describeTag(tag) + " has an unknown type or conflicting values");
      }
    }
    width = directory.requirePositive(TiffTag.IMAGE_WIDTH);
    height = directory.requirePositive(TiffTag.IMAGE_LENGTH);
    Limits.checkLimit(Math.max(width, height), Limits.MAX_SIDE, "pixels on a side");
    Limits.checkLimit((long) width * height, Limits.DEFAULT_READ_PIXELS, "pixels");
    readInRange(TiffTag.IMAGE_DEPTH, 1, 1);
    readInRange(TiffTag.FILL_ORDER, 1, 2);
    compression = TiffCompression.of(directory.getInt(TiffTag.COMPRESSION, 1));
    photometric = readPhotometric();
    depth = readDepth();
    samplesPerPixel = readInRange(TiffTag.SAMPLES_PER_PIXEL, 1, Character.MAX_VALUE);
    planar = samplesPerPixel > 1 && readInRange(TiffTag.PLANAR_CONFIGURATION, 1, 2) == 2;
    colorChannelCount = countColorChannels();

    double[] extraSamples = readExtraSamples();
    int extraIndex = findAlpha(extraSamples);
    alphaIndex = extraIndex < 0 ? -1 : colorChannelCount + extraIndex;
    premultiplied = extraIndex >= 0 && extraSamples[extraIndex] == ASSOCIATED_ALPHA;
    differenced = readPredictor() == HORIZONTAL_PREDICTOR;

    tiled = directory.containsTag(TiffTag.TILE_WIDTH);
    int rowsPerStrip = directory.getInt(TiffTag.ROWS_PER_STRIP, height);
    segmentWidth = tiled ? directory.requirePositive(TiffTag.TILE_WIDTH) : width;
    segmentHeight =
        tiled
            ? directory.requirePositive(TiffTag.TILE_LENGTH)
            : rowsPerStrip < 1 ? height : Math.min(height, rowsPerStrip);
    Limits.checkLimit(
        Math.max(segmentWidth, segmentHeight), Limits.MAX_SIDE, "pixels on a tile side");

    int[] subsampling = readSubsampling();
    subsamplingX = subsampling[0];
    subsamplingY = subsampling[1];
    checkCombination();
  }

  static IOException createUnsupported(TiffTag tag, Object value) {
    return new IOException("TIFF " + tag + " " + value + " is not supported");
  }

  /** Returns the number of color and alpha samples in a pixel. */
  int getPlaneCount() {
    return colorChannelCount + (alphaIndex < 0 ? 0 : 1);
  }

  /** Returns the output plane of a pixel's sample, or -1 if it is neither color nor alpha. */
  int getPlane(int sampleIndex) {
    if (sampleIndex == alphaIndex) {
      return colorChannelCount;
    }
    return sampleIndex < colorChannelCount ? sampleIndex : -1;
  }

  boolean isSubsampled() {
    return subsamplingX * subsamplingY > 1;
  }

  private int readInRange(TiffTag tag, int defaultAndMin, int max) throws IOException {
    int value = directory.getInt(tag, defaultAndMin);
    if (value < defaultAndMin || value > max) {
      throw createUnsupported(tag, value);
    }
    return value;
  }

  private Photometric readPhotometric() throws IOException {
    if (!directory.containsTag(TiffTag.PHOTOMETRIC_INTERPRETATION)
        && !compression.isFax()
        && compression != TiffCompression.OLD_JPEG) {
      throw new IOException("the required TIFF tag PhotometricInterpretation is missing");
    }
    Photometric implied = compression.isFax() ? Photometric.WHITE_IS_ZERO : Photometric.YCBCR;
    return Photometric.of(directory.getInt(TiffTag.PHOTOMETRIC_INTERPRETATION, implied.code));
  }

  private int readDepth() throws IOException {
    for (double format : directory.getNumbers(TiffTag.SAMPLE_FORMAT)) {
      // The specification tells readers to treat 4, undefined, as unsigned.
      if (format != 1 && format != 4) {
        String name = format == 2 ? "signed" : format == 3 ? "floating-point" : "complex";
        throw createUnsupported(TiffTag.SAMPLE_FORMAT, (int) format + " (" + name + " samples)");
      }
    }
    // SampleFormat's predecessor: 0 is undefined and 2 is unsigned.
    int dataType = directory.getInt(TiffTag.DATA_TYPE, 0);
    if (dataType != 0 && dataType != 2) {
      throw createUnsupported(TiffTag.DATA_TYPE, dataType + " (signed or floating-point samples)");
    }
    int[] depths =
        Arrays.stream(directory.getNumbers(TiffTag.BITS_PER_SAMPLE, 1))
            .limit(Math.max(1, directory.getInt(TiffTag.SAMPLES_PER_PIXEL, 1)))
            .mapToInt(value -> (int) value)
            .toArray();
    if (Arrays.stream(depths).anyMatch(value -> value != depths[0])) {
      throw createUnsupported(TiffTag.BITS_PER_SAMPLE, Arrays.toString(depths));
    } else if (depths[0] < 1 || depths[0] > 16) {
      throw new IOException("TIFF BitsPerSample must be 1 to 16, got " + depths[0]);
    }
    return depths[0];
  }

  private int countColorChannels() throws IOException {
    if (photometric == Photometric.CMYK) {
      readInRange(TiffTag.INK_SET, 1, 1);
      readInRange(TiffTag.NUMBER_OF_INKS, 4, 4);
    }
    boolean lumaOnly = samplesPerPixel < 3 && (photometric.isLab() || isYCbCr());
    if (!lumaOnly && samplesPerPixel < photometric.channelCount) {
      throw createUnsupported(TiffTag.SAMPLES_PER_PIXEL, samplesPerPixel + " with " + photometric);
    }
    return lumaOnly ? 1 : photometric.channelCount;
  }

  // Some writers omit the tag for RGBA and gray with alpha. Matteing is its predecessor.
  private double[] readExtraSamples() {
    int count = samplesPerPixel - colorChannelCount;
    boolean matte = directory.getInt(TiffTag.MATTEING, 0) == 1;
    int implied = matte ? ASSOCIATED_ALPHA : count == 1 ? UNASSOCIATED_ALPHA : 0;
    return Arrays.copyOf(directory.getNumbers(TiffTag.EXTRA_SAMPLES, implied), count);
  }

  private static int findAlpha(double[] extraSamples) {
    for (int i = 0; i < extraSamples.length; i++) {
      if (extraSamples[i] == ASSOCIATED_ALPHA || extraSamples[i] == UNASSOCIATED_ALPHA) {
        return i;
      }
    }
    return -1;
  }

  // As in libtiff, the tag has no effect on uncompressed, fax and JPEG data.
  private int readPredictor() throws IOException {
    return compression == TiffCompression.NONE || compression.isFax() || compression.isJpeg()
        ? 1
        : readInRange(TiffTag.PREDICTOR, 1, HORIZONTAL_PREDICTOR);
  }

  private int[] readSubsampling() throws IOException {
    if (!isYCbCr() || colorChannelCount == 1 || (compression.isJpeg() && !planar)) {
      return new int[] {1, 1};
    }
    double[] values = directory.getNumbers(TiffTag.Y_CB_CR_SUB_SAMPLING, 2, 2);
    int[] factors = Arrays.stream(values).mapToInt(value -> (int) value).toArray();
    if (factors.length != 2 || Arrays.stream(factors).anyMatch(f -> f != 1 && f != 2 && f != 4)) {
      throw createUnsupported(TiffTag.Y_CB_CR_SUB_SAMPLING, Arrays.toString(factors));
    }
    return factors;
  }

  private void checkCombination() throws IOException {
    boolean wholeBytes = depth == 8 || depth == 16;
    if (compression.isFax() && (depth != 1 || (samplesPerPixel > 1 && !planar))) {
      throw createUnsupported(
          TiffTag.COMPRESSION, compression + " with " + depth * samplesPerPixel + "-bit pixels");
    } else if (compression.isJpeg() && depth != 8) {
      throw createUnsupported(TiffTag.BITS_PER_SAMPLE, depth + " with JPEG compression");
    } else if ((photometric.isLab() || isYCbCr()) && !wholeBytes) {
      throw createUnsupported(TiffTag.BITS_PER_SAMPLE, depth + " with " + photometric);
    } else if (photometric.isLab() && premultiplied) {
      throw createUnsupported(TiffTag.EXTRA_SAMPLES, "1 (associated alpha) with " + photometric);
    } else if (differenced && !wholeBytes) {
      throw createUnsupported(TiffTag.PREDICTOR, "2 with BitsPerSample " + depth);
    } else if (differenced && compression == TiffCompression.PACKBITS) {
      // Decoders disagree on whether it applies.
      throw createUnsupported(TiffTag.PREDICTOR, "2 with PackBits compression");
    } else if (isSubsampled() && !planar && (differenced || samplesPerPixel > 3)) {
      throw createUnsupported(TiffTag.Y_CB_CR_SUB_SAMPLING, "with a predictor or extra samples");
    }
  }

  private boolean isYCbCr() {
    return photometric == Photometric.YCBCR;
  }
}
