package org.spdi.convert.internal.format;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.UnsupportedFormatException;
import org.spdi.convert.internal.page.Page;

/** Reads the Netpbm formats with any maxval. ImageIO's plugin assumes 255 or 65535. */
final class PnmFile {
  // The digit of the magic number.
  static final int PLAIN_PBM = 1;
  static final int RAW_PBM = 4;
  static final int RAW_PGM = 5;
  static final int RAW_PPM = 6;
  static final int PAM = 7;

  private static final int MAX_MAXVAL = 65535;
  private static final int MAX_TOKEN_LENGTH = 32;

  private final ByteRange file;
  private final LossReport report;
  private final ByteArrayOutputStream comment = new ByteArrayOutputStream();
  private final int variant;
  private int offset;
  private int width;
  private int height;
  private int planeCount;
  private int maxval;
  private String tupleType = "";

  /** Creates a parser of the image that starts at {@code start}. */
  private PnmFile(ByteRange file, int start, LossReport report) throws EOFException {
    this.file = file;
    this.report = report;
    variant = file.getByte(start + 1) - '0';
    offset = start + 2;
  }

  static boolean hasSignature(byte[] file, int start) {
    return file.length - start > 3
        && file[start] == 'P'
        && file[start + 1] >= '1'
        && file[start + 1] <= '7'
        && (Character.isWhitespace(file[start + 2]) || file[start + 2] == '#')
        && (file[start + 1] == '7'
            ? file[start + 2] == '\n'
            : file[start + 2] == '#' || !Character.isLetter(file[start + 3]));
  }

  static Document openDocument(byte[] bytes) throws IOException {
    ByteRange file = new ByteRange(bytes);
    LossReport report = new LossReport();
    List<Page> pages = new ArrayList<>();
    int end = 0;
    do {
      PnmFile image = new PnmFile(file, end, report);
      pages.add(image.readPage());
      end = image.offset;
      while (end < bytes.length && Character.isWhitespace(bytes[end])) {
        end++;
      }
    } while (hasSignature(bytes, end));
    if (!file.isPaddingFrom(end)) {
      report.addDropped((bytes.length - end) + " bytes after the PNM raster");
    }
    return new Document(pages.size(), false, report, pages::get);
  }

  private Page readPage() throws IOException {
    int headerStart = offset;
    if (variant == PAM) {
      readPamHeader();
    } else {
      width = readNumber();
      height = readNumber();
      planeCount = variant % 3 == 0 ? 3 : 1;
      maxval = variant % 3 == 1 ? 1 : readNumber();
    }
    if (maxval < 1 || maxval > MAX_MAXVAL) {
      throw new CorruptDataException("the PNM maxval must be 1 to 65535, got " + maxval);
    }
    ImageIoBridge.checkSize(width, height);
    SampleLayout layout = createLayout();
    skipRasterDelimiter(headerStart);
    if (getRowBytes() * height > file.length - offset) {
      throw new EOFException();
    }
    Picture picture = readRaster(layout);
    List<Metadata.Text> text =
        comment.size() == 0 ? List.of() : List.of(Comments.toText(comment.toByteArray()));
    return new Page(picture, null, Metadata.NONE.withText(text));
  }

  private void readPamHeader() throws IOException {
    for (String key = readToken(); !key.equals("ENDHDR"); key = readToken()) {
      switch (key) {
        case "WIDTH" -> width = readNumber();
        case "HEIGHT" -> height = readNumber();
        case "DEPTH" -> planeCount = readNumber();
        case "MAXVAL" -> maxval = readNumber();
        case "TUPLTYPE" -> tupleType = readLine().getIdentifier(MAX_TOKEN_LENGTH);
        default -> {
          readLine();
          report.addDropped("PAM header line " + key);
        }
      }
    }
  }

  private SampleLayout createLayout() throws IOException {
    Colours colors =
        switch (tupleType.replace("_ALPHA", "")) {
          case "" -> planeCount > 2 ? Colours.RGB : Colours.GREY;
          case "BLACKANDWHITE", "GRAYSCALE" -> Colours.GREY;
          case "RGB" -> Colours.RGB;
          case "CMYK" -> Colours.CMYK;
          default -> throw createTupleTypeError();
        };
    int colorPlanes = colors == Colours.GREY ? 1 : colors == Colours.RGB ? 3 : 4;
    boolean alpha = tupleType.isEmpty() ? planeCount % 2 == 0 : tupleType.endsWith("_ALPHA");
    if (planeCount != colorPlanes + (alpha ? 1 : 0)) {
      throw createTupleTypeError();
    }
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(maxval);
    int depth = maxval == (1 << bits) - 1 ? bits : bits <= 8 ? 8 : 16;
    return new SampleLayout(width, height, colors, depth, alpha);
  }

  private IOException createTupleTypeError() {
    return new UnsupportedFormatException(
        "PAM with TUPLTYPE '" + tupleType + "' and DEPTH " + planeCount + " is not supported");
  }

  // The delimiter is one byte of white space, which may be the end of a comment's line.
  private void skipRasterDelimiter(int headerStart) throws EOFException {
    if (file.getByte(offset) == '#') {
      readComment();
    }
    // Windows programs end every header line with CR LF, which leaves one byte too many.
    boolean crLf =
        ByteRange.matchesAt(file.file, headerStart, "\r\n")
            && ByteRange.matchesAt(file.file, offset, "\r\n")
            && file.length - offset - 2 >= getRowBytes() * height;
    offset += crLf ? 2 : 1;
  }

  /** Returns the length of a row of a raw raster, which is a lower bound for a plain one. */
  private long getRowBytes() {
    return variant == RAW_PBM
        ? (width + 7) / 8
        : (long) width * planeCount * (maxval > 255 && variant > RAW_PBM ? 2 : 1);
  }

  private Picture readRaster(SampleLayout layout) throws IOException {
    Picture picture = Picture.allocate(layout);
    int[][] rows = new int[planeCount][width];
    for (int y = 0; y < height; y++) {
      if (variant > RAW_PBM) {
        readRawRow(rows);
      } else {
        for (int x = 0; x < width; x++) {
          for (int[] row : rows) {
            row[x] = readSample(x);
          }
        }
      }
      for (int[] row : rows) {
        scaleRow(row, layout.maxSample());
      }
      picture.write(0, y, width, 0, rows);
    }
    return picture;
  }

  private void readRawRow(int[][] rows) {
    int sampleBytes = maxval > 255 ? 2 : 1;
    int stride = planeCount * sampleBytes;
    byte[] bytes = file.file;
    for (int plane = 0; plane < planeCount; plane++) {
      int[] row = rows[plane];
      for (int x = 0, i = offset + plane * sampleBytes; x < row.length; x++, i += stride) {
        row[x] = sampleBytes == 1 ? bytes[i] & 255 : (bytes[i] & 255) << 8 | (bytes[i + 1] & 255);
      }
    }
    offset += width * stride;
  }

  private int readSample(int x) throws IOException {
    if (variant == PLAIN_PBM) {
      skipWhiteSpace();
      int digit = file.getByte(offset++);
      if (digit != '0' && digit != '1') {
        throw new CorruptDataException("a PBM sample must be '0' or '1', got byte " + digit);
      }
      return '1' - digit;
    } else if (variant == RAW_PBM) {
      int bits = file.getByte(x % 8 == 7 || x == width - 1 ? offset++ : offset);
      return (~bits >> (7 - x % 8)) & 1;
    }
    return readNumber();
  }

  private void scaleRow(int[] row, long maxSample) throws IOException {
    for (int x = 0; x < row.length; x++) {
      if (row[x] > maxval) {
        throw new CorruptDataException(
            "a PNM sample must be <= maxval " + maxval + ", got " + row[x]);
      } else if (maxSample != maxval) {
        row[x] = (int) ((row[x] * maxSample + maxval / 2) / maxval);
      }
    }
  }

  private int readNumber() throws IOException {
    String token = readToken();
    try {
      return Math.toIntExact(Integer.toUnsignedLong(Integer.parseUnsignedInt(token)));
    } catch (NumberFormatException | ArithmeticException e) {
      throw new IOException("a PNM value must be an integer >= 0, got '" + token + "'", e);
    }
  }

  private String readToken() throws EOFException {
    skipWhiteSpace();
    int start = offset;
    while (offset < file.length && file.getByte(offset) > ' ' && file.getByte(offset) != '#') {
      offset++;
    }
    offset = Math.max(offset, start + 1);
    return new ByteRange(file.file, start, offset - start).getIdentifier(MAX_TOKEN_LENGTH);
  }

  private void skipWhiteSpace() throws EOFException {
    while (file.getByte(offset) == '#' || Character.isWhitespace(file.getByte(offset))) {
      if (file.getByte(offset) == '#') {
        readComment();
      }
      offset++;
    }
  }

  // The comment lines of an image become one text entry.
  private void readComment() throws EOFException {
    ByteRange line = readLine();
    if (comment.size() > 0) {
      comment.write('\n');
    }
    comment.writeBytes(line.copyFrom(line.startsWith("# ") ? 2 : 1));
  }

  /** Advances to the next line terminator, and returns the bytes before it. */
  private ByteRange readLine() throws EOFException {
    int start = offset;
    while (file.getByte(offset) != '\n' && file.getByte(offset) != '\r') {
      offset++;
    }
    return new ByteRange(file.file, start, offset - start);
  }
}
