package org.spdi.imageio.metadata;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.AncillaryChunk;
import org.spdi.codec.Metadata.Cicp;
import org.spdi.codec.Metadata.Density;
import org.spdi.codec.Metadata.Field;
import org.spdi.codec.Metadata.Gamma;
import org.spdi.codec.Metadata.Text;
import org.spdi.codec.picture.Limits;
import org.spdi.imageio.raster.ColorResolver;

/** Parses the ancillary chunks of a PNG into metadata, for the plugin and the converter. */
public final class PngMetadataParser {
  /** The keyword of the text chunk that contains XMP. */
  public static final String XMP_KEYWORD = "XML:com.adobe.xmp";

  /** The factor from pixels per meter to pixels per inch. */
  public static final float METERS_PER_INCH = 0.0254f;

  private static final Set<String> SINGLE_CHUNKS =
      Set.of("cICP", "iCCP", "sRGB", "gAMA", "cHRM", "pHYs", "eXIf", "sBIT", "bKGD", "tIME");

  private final PngPixelFormat format;
  private final Consumer<String> dropped;
  private final Set<String> parsedTypes = new HashSet<>();
  private final List<Text> text = new ArrayList<>();
  private final List<AncillaryChunk> chunks = new ArrayList<>();
  private final Map<Field, byte[]> rawProfiles = new EnumMap<>(Field.class);
  private Metadata metadata = Metadata.NONE;
  private byte[] iccpChunk = {};
  private int exponent;
  private List<Integer> chromaticities = List.of();
  private long inflatedBytes;

  /** Creates a parser that passes {@code dropped} each loss that is not a whole chunk. */
  public PngMetadataParser(PngPixelFormat format, Consumer<String> dropped) {
    this.format = format;
    this.dropped = dropped;
  }

  /**
   * Parses one ancillary chunk other than tRNS and those of APNG, and returns whether {@link
   * #toMetadata} accounts for it.
   *
   * @throws EOFException if the chunk is malformed; decoders ignore such a chunk
   */
  public boolean parseChunk(String type, byte[] data, boolean afterImageData) throws IOException {
    if (SINGLE_CHUNKS.contains(type) && parsedTypes.contains(type)) {
      return false;
    }
    try {
      boolean accepted = parseData(type, data, afterImageData);
      parsedTypes.add(type);
      return accepted;
    } catch (ZipException | BufferUnderflowException | IllegalArgumentException e) {
      throw (EOFException) new EOFException("the " + type + " chunk is malformed").initCause(e);
    }
  }

  /** Returns the metadata, with PNG's precedence applied: cICP, iCCP, sRGB, gAMA and cHRM. */
  public Metadata toMetadata() {
    Metadata result =
        metadata
            .withExif(selectPayload(Field.EXIF, metadata.exif()))
            .withXmp(selectPayload(Field.XMP, metadata.xmp()))
            .withIcc(selectPayload(Field.ICC, metadata.icc()))
            .withIptc(rawProfiles.get(Field.IPTC))
            .withGamma(selectGamma())
            .withText(text);
    List<AncillaryChunk> kept = new ArrayList<>(chunks);
    Cicp cicp = result.cicp();
    if (cicp != null && result.icc() != null && ColorResolver.hasCicpPrecedence(cicp)) {
      // SPDI prefers a profile, so an overridden one is stored as an opaque chunk.
      result = result.withIcc(null);
      if (iccpChunk.length > 0) {
        kept.add(new AncillaryChunk("iCCP", iccpChunk, false));
      } else {
        dropped.accept("raw ICC profile that cICP overrides");
      }
    }
    return result.withPngChunks(kept);
  }

  /** Adds the decoded contents of a text chunk. */
  void addText(Text entry) {
    String keyword = entry.keyword();
    byte[] bytes = entry.valueBytes();
    if (keyword.equals(XMP_KEYWORD)) {
      if (metadata.xmp() == null) {
        metadata = metadata.withXmp(bytes);
      } else if (!Arrays.equals(metadata.xmp(), bytes)) {
        dropped.accept("second XMP packet");
      }
      return;
    }
    Map.Entry<Field, byte[]> profile = RawProfiles.parseProfile(keyword, entry.value(), dropped);
    if (profile == null) {
      text.add(entry);
      return;
    }
    byte[] previous = rawProfiles.putIfAbsent(profile.getKey(), profile.getValue());
    if (previous != null && !Arrays.equals(previous, profile.getValue())) {
      dropped.accept("second raw profile of " + profile.getKey().label());
    }
  }

  private boolean parseData(String type, byte[] data, boolean afterImageData) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(data);
    switch (type) {
      case "cICP" -> metadata = metadata.withCicp(parseCicp(in));
      case "iCCP" -> {
        readString(in);
        in.get();
        metadata = metadata.withIcc(inflateRemaining(in));
        iccpChunk = data;
      }
      case "gAMA" -> exponent = requireUsable(new Gamma(in.getInt(), List.of())).exponent();
      case "cHRM" -> {
        List<Integer> values = new ArrayList<>();
        while (values.size() < Gamma.SRGB_CHROMATICITIES.size()) {
          values.add(in.getInt());
        }
        chromaticities = requireUsable(new Gamma(Gamma.SCALE, values)).chromaticities();
      }
      case "pHYs" -> metadata = metadata.withDensity(parseDensity(in));
      case "eXIf" -> metadata = metadata.withExif(RawProfiles.removeExifPrefix(data));
      case "tEXt", "zTXt", "iTXt" -> parseText(type, in);
      case "sBIT" -> chunks.add(new AncillaryChunk(type, format.normalizeSbit(data), false));
      case "bKGD" -> chunks.add(new AncillaryChunk(type, format.normalizeBkgd(data), false));
      case "iDOT" -> {
        // Apple's offsets into the IDAT chunks for parallel decoding contain no information.
      }
      default -> {
        return PngChunkTypes.isCopyable(type)
            && chunks.add(new AncillaryChunk(type, data, afterImageData));
      }
    }
    return true;
  }

  private static Cicp parseCicp(ByteBuffer in) throws EOFException {
    int primaries = in.get() & 0xff;
    int transfer = in.get() & 0xff;
    int matrix = in.get();
    if (matrix != 0) {
      throw new EOFException("cICP matrix coefficients must be 0, got " + matrix);
    }
    return new Cicp(primaries, transfer, in.get() != 0);
  }

  private static Gamma requireUsable(Gamma gamma) throws EOFException {
    if (gamma.exponent() == 0 || !ColorResolver.isUsable(gamma)) {
      throw new EOFException(gamma + " does not define a color space");
    }
    return gamma;
  }

  private static @Nullable Density parseDensity(ByteBuffer in) {
    int horizontal = in.getInt();
    int vertical = in.getInt();
    boolean absolute = in.get() == 1;
    if (horizontal == vertical && (horizontal == 0 || !absolute)) {
      return null;
    }
    float scale = absolute ? METERS_PER_INCH : 1;
    return new Density(horizontal * scale, vertical * scale, absolute);
  }

  private void parseText(String type, ByteBuffer in) throws IOException {
    String keyword = readString(in);
    boolean international = type.equals("iTXt");
    boolean compressed = international ? in.get() != 0 : type.equals("zTXt");
    if (!type.equals("tEXt")) {
      in.get();
    }
    String language = international ? readString(in) : "";
    if (international && !readString(in).isEmpty()) {
      dropped.accept("translated keyword of an iTXt chunk");
    }
    byte[] bytes = compressed ? inflateRemaining(in) : readRemaining(in);
    // XMP is UTF-8 in every kind of text chunk.
    addText(
        international || keyword.equals(XMP_KEYWORD)
            ? Text.ofBytes(keyword, bytes, language)
            : new Text(keyword, new String(bytes, ISO_8859_1), language));
  }

  // A dedicated chunk takes precedence over a raw profile.
  private byte @Nullable [] selectPayload(Field field, byte @Nullable [] fromChunk) {
    byte[] raw = rawProfiles.get(field);
    if (fromChunk != null && raw != null && !Arrays.equals(fromChunk, raw)) {
      dropped.accept("raw profile that duplicates the " + field.label());
    }
    return fromChunk == null ? raw : fromChunk;
  }

  private @Nullable Gamma selectGamma() {
    if (exponent == 0 && chromaticities.isEmpty()) {
      return null;
    }
    Gamma gamma = new Gamma(exponent, chromaticities);
    if (parsedTypes.contains("sRGB") && !(gamma.hasSrgbTransfer() && gamma.hasSrgbPrimaries())) {
      dropped.accept("gAMA or cHRM chunk that contradicts the sRGB chunk");
      return null;
    }
    return gamma;
  }

  private byte[] inflateRemaining(ByteBuffer in) throws IOException {
    try (InputStream stream =
        new InflaterInputStream(new ByteArrayInputStream(readRemaining(in)))) {
      byte[] bytes = stream.readNBytes(Limits.MAX_METADATA_BYTES + 1);
      inflatedBytes += bytes.length;
      Limits.checkLimit(inflatedBytes, Limits.MAX_METADATA_BYTES, "bytes of metadata");
      return bytes;
    }
  }

  private static byte[] readRemaining(ByteBuffer in) {
    byte[] bytes = new byte[in.remaining()];
    in.get(bytes);
    return bytes;
  }

  // Reads a null-terminated Latin-1 string.
  private static String readString(ByteBuffer in) {
    StringBuilder string = new StringBuilder();
    for (byte next = in.get(); next != 0; next = in.get()) {
      string.append((char) (next & 0xff));
    }
    return string.toString();
  }
}
