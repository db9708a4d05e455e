package org.spdi.imageio.metadata;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The color type, bit depth and palette of a PNG, on which its sBIT and bKGD chunks depend.
 * Metadata stores both chunks as for 16-bit RGBA, so that they survive a change of layout.
 *
 * @param plte the data of the PLTE chunk, or no bytes
 */
@SuppressWarnings({"ArrayRecordComponent", "ByteBufferBackingArray"})
public record PngPixelFormat(int colorType, int bitDepth, byte[] plte) {
  /** The color type of gray samples. */
  public static final int GRAY = 0;

  /** The color type of palette indices. */
  public static final int INDEXED = 3;

  private static final int COLOR_BIT = 2;
  private static final int ALPHA_BIT = 4;
  private static final int MAX_16_BIT = 0xffff;

  /** Returns whether the samples are gray, with or without alpha. */
  public boolean isGray() {
    return (colorType & COLOR_BIT) == 0;
  }

  /** Returns whether the samples include alpha. */
  public boolean hasAlpha() {
    return (colorType & ALPHA_BIT) != 0;
  }

  /** Returns a stored sBIT chunk in this format, or null if it is malformed. */
  public byte @Nullable [] encodeSbit(byte[] rgba) {
    if (rgba.length != 4) {
      return null;
    }
    byte[] data = new byte[(isGray() ? 1 : 3) + (hasAlpha() ? 1 : 0)];
    for (int i = 0; i < data.length; i++) {
      int bits = hasAlpha() && i == data.length - 1 ? rgba[3] : rgba[i];
      data[i] = (byte) Math.max(1, Math.min(bits, getSampleDepth()));
    }
    return data;
  }

  /** Returns a stored bKGD chunk in this format, or null if the format lacks its color. */
  public byte @Nullable [] encodeBkgd(byte[] rgb) {
    if (rgb.length != 6) {
      return null;
    }
    int[] color = new int[3];
    ByteBuffer in = ByteBuffer.wrap(rgb);
    Arrays.setAll(color, c -> (int) Math.round(in.getChar(2 * c) * getMaxSample() / MAX_16_BIT));
    if (colorType == INDEXED) {
      byte[] entry = {(byte) color[0], (byte) color[1], (byte) color[2]};
      for (int i = 0; i + 3 <= plte.length; i += 3) {
        if (Arrays.equals(plte, i, i + 3, entry, 0, 3)) {
          return new byte[] {(byte) (i / 3)};
        }
      }
      return null;
    }
    if (isGray() && (color[0] != color[1] || color[0] != color[2])) {
      return null;
    }
    ByteBuffer out = ByteBuffer.allocate(isGray() ? 2 : 6);
    for (int c = 0; out.hasRemaining(); c++) {
      out.putChar((char) color[c]);
    }
    return out.array();
  }

  byte[] normalizeSbit(byte[] data) {
    ByteBuffer in = ByteBuffer.wrap(data);
    byte red = in.get();
    byte green = isGray() ? red : in.get();
    byte blue = isGray() ? red : in.get();
    return new byte[] {red, green, blue, hasAlpha() ? in.get() : (byte) getSampleDepth()};
  }

  byte[] normalizeBkgd(byte[] data) {
    ByteBuffer in = ByteBuffer.wrap(data);
    if (colorType == INDEXED) {
      int offset = 3 * (in.get() & 0xff);
      in = ByteBuffer.wrap(plte).position(offset);
    }
    ByteBuffer out = ByteBuffer.allocate(6);
    while (out.hasRemaining()) {
      int sample = colorType == INDEXED ? in.get() : (isGray() ? in.rewind() : in).getChar();
      sample &= (1 << getSampleDepth()) - 1;
      out.putChar((char) Math.round(sample / getMaxSample() * MAX_16_BIT));
    }
    return out.array();
  }

  private int getSampleDepth() {
    return colorType == INDEXED ? 8 : bitDepth;
  }

  private double getMaxSample() {
    return (1 << getSampleDepth()) - 1;
  }
}
