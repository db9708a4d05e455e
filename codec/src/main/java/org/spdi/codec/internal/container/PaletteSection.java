package org.spdi.codec.internal.container;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.Palette;

/** The section that holds a palette of RGB or ARGB colors. */
public final class PaletteSection {
  private static final int RGB_BYTES = 3;
  private static final int ARGB_BYTES = 4;
  private static final int MAX_COLORS = 1 << 16;

  private PaletteSection() {}

  /** Returns the section for a palette. */
  public static Section createSection(Palette palette) {
    int entryBytes = palette.hasAlpha() ? ARGB_BYTES : RGB_BYTES;
    FieldWriter writer = new FieldWriter();
    for (int color : palette.toArray()) {
      writer.writeFixed(entryBytes, color);
    }
    return new Section(
        SectionType.PALETTE.getCode(), new byte[] {(byte) entryBytes}, List.of(writer.toBytes()));
  }

  /** Reads an image's palette, or returns null if it has none. */
  public static @Nullable Palette readPalette(ContainerReader image) throws IOException {
    SectionEntry section = image.findSection(SectionType.PALETTE);
    if (section == null) {
      return null;
    }
    int entryBytes = new FieldReader(section.header(), "the palette section").readUnsignedByte();
    if (entryBytes != RGB_BYTES && entryBytes != ARGB_BYTES) {
      throw new CorruptDataException(
          "the palette's colours have " + entryBytes + " bytes, not 3 or 4");
    }
    byte[] bytes = image.readOnlyChunk(section, entryBytes * MAX_COLORS);
    if (bytes.length == 0 || bytes.length % entryBytes != 0) {
      throw new CorruptDataException("the palette is empty or ends inside a colour");
    }
    FieldReader reader = new FieldReader(bytes, "the palette");
    int[] colors = new int[bytes.length / entryBytes];
    for (int i = 0; i < colors.length; i++) {
      colors[i] = (int) reader.readFixed(entryBytes) | (entryBytes == RGB_BYTES ? 0xff000000 : 0);
    }
    return new Palette(colors);
  }
}
