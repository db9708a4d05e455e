package org.spdi.codec.internal.container;

import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.UnsupportedFormatException;

/**
 * The sample layout of an image, and which of its planes are implicit.
 *
 * @param layout the layout that a read gives
 * @param grayAsRgb whether the layout is RGB and one gray plane stands for all three
 * @param implicitAlpha whether the layout has alpha that is at its maximum everywhere, and not
 *     coded
 */
public record SampleFormat(SampleLayout layout, boolean grayAsRgb, boolean implicitAlpha) {
  private static final int GRAY_AS_RGB_CODE = 4;
  private static final int ALPHA_CODE_COUNT = 3;

  /** Returns the planes that the layers code. */
  public SampleLayout getCodedLayout() {
    return layout.withPlanes(
        grayAsRgb ? Colours.GREY : layout.colours(), layout.alpha() && !implicitAlpha);
  }

  /** Appends the width, the height and the sample byte. */
  public FieldWriter writeTo(FieldWriter writer) {
    return writer.writeVarint(layout.width()).writeVarint(layout.height()).writeFixed(1, getCode());
  }

  /** Reads what {@link #writeTo} wrote. */
  public static SampleFormat readFrom(FieldReader reader) throws FormatException {
    return of(reader.readVarint(), reader.readVarint(), reader.readUnsignedByte());
  }

  /** Rejects a size that is empty or past the limits. */
  public static void checkSize(int width, int height) throws FormatException {
    if (width < 1 || height < 1) {
      throw new CorruptDataException("a picture of " + width + " by " + height + " has no pixels");
    }
    Limits.checkLimit(Math.max(width, height), Limits.MAX_SIDE, "pixels along a side");
    Limits.checkLimit((long) width * height, Limits.MAX_PIXELS, "pixels");
  }

  /** Returns the sample byte. */
  int getCode() {
    int colors =
        switch (layout.colours()) {
          case GREY -> 0;
          case RGB -> grayAsRgb ? GRAY_AS_RGB_CODE : 1;
          case PALETTE -> 2;
          case CMYK -> 3;
        };
    int alpha = !layout.alpha() ? 0 : implicitAlpha ? 2 : 1;
    return ((colors * ALPHA_CODE_COUNT + alpha) << 4) | (layout.depth() - 1);
  }

  static SampleFormat of(int width, int height, int code) throws FormatException {
    checkSize(width, height);
    int colorCode = (code >> 4) / ALPHA_CODE_COUNT;
    int alpha = (code >> 4) % ALPHA_CODE_COUNT;
    Colours colors =
        switch (colorCode) {
          case 0 -> Colours.GREY;
          case 1, GRAY_AS_RGB_CODE -> Colours.RGB;
          case 2 -> Colours.PALETTE;
          case 3 -> Colours.CMYK;
          default ->
              throw new UnsupportedFormatException(
                  "the image's kind of samples is unknown to this release of SPDI");
        };
    if (colors == Colours.PALETTE && alpha > 0) {
      throw new CorruptDataException(
          "the image has indices and an alpha plane, though alpha belongs in the palette");
    }
    SampleLayout layout = new SampleLayout(width, height, colors, (code & 15) + 1, alpha > 0);
    return new SampleFormat(layout, colorCode == GRAY_AS_RGB_CODE, alpha == 2);
  }
}
