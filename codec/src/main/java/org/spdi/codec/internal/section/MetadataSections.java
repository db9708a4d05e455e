package org.spdi.codec.internal.section;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.DecodeListener;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.AncillaryChunk;
import org.spdi.codec.Metadata.Cicp;
import org.spdi.codec.Metadata.Density;
import org.spdi.codec.Metadata.Gamma;
import org.spdi.codec.Metadata.Text;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.Section;
import org.spdi.codec.internal.container.SectionEntry;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.TruncatedDataException;

/** Serializes metadata as sections, and parses it from them. */
public final class MetadataSections {
  // The flags of the gamma and gamma_hint sections.
  private static final int EXPLICIT_CHROMATICITIES = 1;
  private static final int SRGB_CHROMATICITIES = 2;
  private static final int DERIVED_CICP = 4;

  private static final Cicp LINEAR_SRGB = new Cicp(1, 8);

  private MetadataSections() {}

  public static List<Section> createSections(Metadata metadata) throws FormatException {
    List<Section> sections = new ArrayList<>();
    addCicp(sections, metadata.cicp());
    addGamma(sections, metadata);
    Density density = metadata.density();
    if (density != null) {
      FieldWriter writer = new FieldWriter().writeFixed(1, density.absolute() ? 1 : 0);
      writer.writeFixed(Float.BYTES, Float.floatToIntBits(density.horizontal()));
      writer.writeFixed(Float.BYTES, Float.floatToIntBits(density.vertical()));
      sections.add(Section.ofHeader(SectionType.DENSITY, writer.toBytes()));
    }
    addChunk(sections, SectionType.ICC, metadata.icc());
    addChunk(sections, SectionType.EXIF, metadata.exif());
    addChunk(sections, SectionType.XMP, metadata.xmp());
    addChunk(sections, SectionType.EXTENDED_XMP, metadata.extendedXmp());
    addChunk(sections, SectionType.IPTC, metadata.iptc());
    addChunk(sections, SectionType.TEXT, serializeText(metadata.text()));
    addChunk(sections, SectionType.PNG_CHUNKS, serializePngChunks(metadata.pngChunks()));
    return sections;
  }

  /** Parses every metadata section. A partial read skips those that are corrupt or truncated. */
  public static Metadata readMetadata(
      ContainerReader image, boolean allowPartial, DecodeListener listener) throws IOException {
    Metadata metadata = Metadata.NONE;
    for (SectionEntry section : image.getSections()) {
      try {
        metadata = mergeSection(metadata, image, section);
      } catch (CorruptDataException | TruncatedDataException e) {
        if (!allowPartial) {
          throw e;
        }
        listener.warning(e.getMessage() + ", so that section is left out");
      }
    }
    return metadata;
  }

  private static void addCicp(List<Section> sections, @Nullable Cicp cicp) {
    if (cicp != null) {
      FieldWriter writer =
          new FieldWriter().writeFixed(1, cicp.primaries()).writeFixed(1, cicp.transfer());
      sections.add(Section.ofHeader(SectionType.CICP, writer.toBytes()));
      if (!cicp.fullRange()) {
        sections.add(Section.ofHeader(SectionType.NARROW_RANGE, new byte[0]));
      }
    }
  }

  // Release 1.0.0 rejects the gamma section, so it is used only where the colors depend on it.
  private static void addGamma(List<Section> sections, Metadata metadata) {
    Gamma gamma = metadata.gamma();
    if (gamma == null) {
      return;
    }
    boolean skippable =
        metadata.icc() != null
            || metadata.cicp() != null
            || (gamma.hasSrgbTransfer() && gamma.hasSrgbPrimaries());
    int flags = 0;
    if (!skippable && gamma.exponent() == Gamma.SCALE && gamma.hasSrgbPrimaries()) {
      addCicp(sections, LINEAR_SRGB);
      flags = DERIVED_CICP;
      skippable = true;
    }
    List<Integer> explicit = gamma.chromaticities();
    if (explicit.equals(Gamma.SRGB_CHROMATICITIES)) {
      flags |= SRGB_CHROMATICITIES;
      explicit = List.of();
    }
    flags |= explicit.isEmpty() ? 0 : EXPLICIT_CHROMATICITIES;
    FieldWriter writer = new FieldWriter().writeFixed(1, flags).writeVarint(gamma.exponent());
    for (int value : explicit) {
      writer.writeVarint(value);
    }
    sections.add(
        Section.ofHeader(skippable ? SectionType.GAMMA_HINT : SectionType.GAMMA, writer.toBytes()));
  }

  private static void addChunk(List<Section> sections, SectionType type, byte @Nullable [] bytes)
      throws FormatException {
    if (bytes != null) {
      Limits.checkLimit(bytes.length, Limits.MAX_METADATA_BYTES, "bytes of " + type.getLabel());
      sections.add(Section.ofChunk(type, bytes));
    }
  }

  private static byte @Nullable [] serializeText(List<Text> entries) throws FormatException {
    Limits.checkLimit(entries.size(), Limits.MAX_TEXT_ENTRIES, "entries of text");
    FieldWriter writer = new FieldWriter();
    for (Text entry : entries) {
      writer.writeLengthPrefixed(entry.keyword().getBytes(UTF_8));
      writer.writeLengthPrefixed(entry.valueBytes());
      writer.writeLengthPrefixed(entry.language().getBytes(UTF_8));
    }
    return entries.isEmpty() ? null : writer.toBytes();
  }

  private static byte @Nullable [] serializePngChunks(List<AncillaryChunk> chunks)
      throws FormatException {
    Limits.checkLimit(chunks.size(), Limits.MAX_TEXT_ENTRIES, "PNG chunks");
    FieldWriter writer = new FieldWriter();
    for (AncillaryChunk chunk : chunks) {
      writer.writeBytes(chunk.type().getBytes(US_ASCII));
      writer.writeFixed(1, chunk.afterImageData() ? 1 : 0).writeLengthPrefixed(chunk.data());
    }
    return chunks.isEmpty() ? null : writer.toBytes();
  }

  private static Metadata mergeSection(
      Metadata metadata, ContainerReader image, SectionEntry section) throws IOException {
    SectionType type = section.getType();
    if (type == null) {
      return metadata;
    }
    try {
      return switch (type) {
        case CICP -> metadata.withCicp(parseCicp(image, section));
        case NARROW_RANGE -> {
          if (image.findSection(SectionType.CICP) == null) {
            throw new CorruptDataException("the narrow_range section requires a cicp section");
          }
          yield metadata;
        }
        case GAMMA, GAMMA_HINT -> metadata.withGamma(parseGamma(image, section));
        case DENSITY -> metadata.withDensity(parseDensity(section.header()));
        case ICC -> metadata.withIcc(readChunk(image, section));
        case EXIF -> metadata.withExif(readChunk(image, section));
        case XMP -> metadata.withXmp(readChunk(image, section));
        case EXTENDED_XMP -> metadata.withExtendedXmp(readChunk(image, section));
        case IPTC -> metadata.withIptc(readChunk(image, section));
        case TEXT -> metadata.withText(parseText(readChunk(image, section)));
        case PNG_CHUNKS -> metadata.withPngChunks(parsePngChunks(readChunk(image, section)));
        default -> metadata;
      };
    } catch (IllegalArgumentException e) {
      throw new CorruptDataException(
          "the " + type.getLabel() + " section is damaged: " + e.getMessage());
    }
  }

  private static byte[] readChunk(ContainerReader image, SectionEntry section) throws IOException {
    byte[] chunk = image.readOnlyChunk(section, Limits.MAX_METADATA_BYTES);
    Limits.checkHeap(3L * chunk.length, "the metadata");
    return chunk;
  }

  private static @Nullable Cicp parseCicp(ContainerReader image, SectionEntry section)
      throws FormatException {
    FieldReader reader = new FieldReader(section.header(), "the cicp section");
    Cicp cicp =
        new Cicp(
            reader.readUnsignedByte(),
            reader.readUnsignedByte(),
            image.findSection(SectionType.NARROW_RANGE) == null);
    SectionEntry hint = image.findSection(SectionType.GAMMA_HINT);
    boolean derived =
        hint != null && hint.header().length > 0 && (hint.header()[0] & DERIVED_CICP) != 0;
    return derived ? null : cicp;
  }

  private static Gamma parseGamma(ContainerReader image, SectionEntry section)
      throws FormatException {
    if (image.findSection(SectionType.GAMMA) != null
        && image.findSection(SectionType.GAMMA_HINT) != null) {
      throw new CorruptDataException("the image has both a gamma and a gamma_hint section");
    }
    FieldReader reader = new FieldReader(section.header(), "the " + section.getName() + " section");
    int flags = reader.readUnsignedByte();
    int exponent = reader.readVarint();
    if ((flags & EXPLICIT_CHROMATICITIES) == 0) {
      return new Gamma(
          exponent, (flags & SRGB_CHROMATICITIES) == 0 ? List.of() : Gamma.SRGB_CHROMATICITIES);
    }
    List<Integer> chromaticities = new ArrayList<>();
    while (chromaticities.size() < Gamma.SRGB_CHROMATICITIES.size()) {
      chromaticities.add(reader.readVarint());
    }
    return new Gamma(exponent, chromaticities);
  }

  private static Density parseDensity(byte[] sectionHeader) throws FormatException {
    FieldReader reader = new FieldReader(sectionHeader, "the density section");
    boolean absolute = reader.readUnsignedByte() != 0;
    float horizontal = Float.intBitsToFloat((int) reader.readFixed(Float.BYTES));
    float vertical = Float.intBitsToFloat((int) reader.readFixed(Float.BYTES));
    return new Density(horizontal, vertical, absolute);
  }

  private static List<Text> parseText(byte[] chunk) throws FormatException {
    FieldReader reader = new FieldReader(chunk, "the text section");
    List<Text> entries = new ArrayList<>();
    while (reader.getRemaining() > 0) {
      Limits.checkLimit(entries.size() + 1L, Limits.MAX_TEXT_ENTRIES, "entries of text");
      entries.add(
          Text.ofBytes(
              new String(reader.readLengthPrefixed(), UTF_8),
              reader.readLengthPrefixed(),
              new String(reader.readLengthPrefixed(), UTF_8)));
    }
    return entries;
  }

  private static List<AncillaryChunk> parsePngChunks(byte[] chunk) throws FormatException {
    FieldReader reader = new FieldReader(chunk, "the png_chunks section");
    List<AncillaryChunk> chunks = new ArrayList<>();
    while (reader.getRemaining() > 0) {
      Limits.checkLimit(chunks.size() + 1L, Limits.MAX_TEXT_ENTRIES, "PNG chunks");
      String type = new String(reader.readBytes(4), US_ASCII);
      boolean afterImageData = reader.readUnsignedByte() != 0;
      chunks.add(new AncillaryChunk(type, reader.readLengthPrefixed(), afterImageData));
    }
    return chunks;
  }
}
