package org.spdi.convert.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.DeflaterOutputStream;
import org.spdi.codec.DecodeOptions;

/** Builds a PNG of one row, chunk by chunk. */
public final class PngBuilder {
  public static final int GRAY = 0;
  public static final int RGB = 2;
  public static final int INDEXED = 3;
  public static final int RGBA = 6;

  private final ByteArrayOutputStream out = PngChunk.startFile();
  private int sequenceNumber;

  public PngBuilder(int width, int depth, int colorType) {
    addChunk("IHDR", PngChunk.packIntegers(width, 1), toBytes(depth, colorType, 0, 0, 0));
  }

  public static byte[] toBytes(int... values) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) values[i];
    }
    return bytes;
  }

  static byte[] toLatin1(String text) {
    return text.getBytes(ISO_8859_1);
  }

  static byte[] deflateBytes(byte[]... parts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream stream = new DeflaterOutputStream(bytes)) {
      for (byte[] part : parts) {
        stream.write(part);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public PngBuilder addChunk(String type, byte[]... parts) {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      data.writeBytes(part);
    }
    PngChunk.writeChunk(out, type, data.toByteArray());
    return this;
  }

  public PngBuilder addGamma(int exponent) {
    return addChunk("gAMA", PngChunk.packIntegers(exponent));
  }

  PngBuilder addProfile(byte[] icc) {
    return addChunk("iCCP", toLatin1("ICC profile\0\0"), deflateBytes(icc));
  }

  /** Adds an IDAT chunk with the bytes of the unfiltered row. */
  public PngBuilder addRow(int... row) {
    return addChunk("IDAT", deflateBytes(toBytes(0), toBytes(row)));
  }

  PngBuilder addAnimationControl(int frameCount) {
    return addChunk("acTL", PngChunk.packIntegers(frameCount, 0));
  }

  PngBuilder addFrameControl(int width, int x, boolean blends) {
    ByteBuffer control = ByteBuffer.allocate(26).putInt(sequenceNumber++).putInt(width).putInt(1);
    return addChunk("fcTL", control.putInt(x).put(25, (byte) (blends ? 1 : 0)).array());
  }

  PngBuilder addFrameRow(int... row) {
    return addChunk(
        "fdAT", PngChunk.packIntegers(sequenceNumber++), deflateBytes(toBytes(0), toBytes(row)));
  }

  public byte[] buildFile() {
    return addChunk("IEND").out.toByteArray();
  }

  Document openDocument() throws IOException {
    return Format.openDocument("test.png", buildFile(), new DecodeOptions());
  }
}
