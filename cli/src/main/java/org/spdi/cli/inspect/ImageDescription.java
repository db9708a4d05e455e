package org.spdi.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.spdi.cli.console.NumberFormats.formatCount;
import static org.spdi.cli.console.NumberFormats.formatFixed;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.Messages;
import org.spdi.cli.console.Table;
import org.spdi.codec.ImageInfo;
import org.spdi.codec.Metadata;
import org.spdi.codec.Mode;
import org.spdi.codec.SectionSize;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.imageio.raster.ColorResolver;

/** The output of {@code info} for one image, as text or JSON. No pixel is decoded. */
final class ImageDescription {
  private static final int MAX_VALUE_LENGTH = 100;

  private final SpdiDecoder image;
  private final ImageInfo info;
  private final SampleLayout layout;
  private final Metadata metadata;

  ImageDescription(SpdiDecoder image) throws IOException {
    this.image = image;
    info = image.info();
    layout = info.layout();
    metadata = image.metadata();
  }

  void printText(PrintWriter out) {
    String samples =
        layout.depth() + "-bit " + formatPlanes() + (layout.alpha() ? " with alpha" : "");
    printLine(out, "picture", layout.width() + " x " + layout.height() + ", " + samples);
    printLine(out, "mode", formatMode());
    printLine(
        out,
        "size",
        formatCount(info.length(), "byte")
            + ", "
            + formatFixed(computeBitsPerPixel(), 3)
            + " bits a pixel");
    if (info.mode() != Mode.LOSSLESS) {
      printLine(out, "dictionary", Objects.requireNonNullElse(info.dictionary(), "bundled"));
    }
    SampleLayout preview = info.preview();
    if (preview != null) {
      printLine(out, "preview", preview.width() + " x " + preview.height());
    }
    printLine(out, "colours", describeColorSpace());
    Metadata.Density density = metadata.density();
    if (density != null) {
      String both =
          formatFixed(density.horizontal(), 1) + " x " + formatFixed(density.vertical(), 1);
      printLine(out, "density", both + (density.absolute() ? " pixels an inch" : ", as a ratio"));
    }
    readExifTags().forEach((tag, value) -> printLine(out, "Exif", tag + ": " + value));
    metadata.text().forEach(text -> printLine(out, "text", text.keyword() + ": " + text.value()));
    metadata.pngChunks().forEach(chunk -> printLine(out, "PNG chunk", chunk.toString()));
    Table sections = new Table("  section", "bytes", "share");
    for (SectionSize section : image.sections()) {
      String percentage = formatFixed(100.0 * section.bytes() / info.length(), 1) + "%";
      sections.addRow("  " + section.name(), formatCount(section.bytes()), percentage);
    }
    out.println();
    sections.printTable(out);
  }

  JsonObject toJson() {
    JsonObject json = new JsonObject();
    json.addProperty("width", layout.width());
    json.addProperty("height", layout.height());
    json.addProperty("colours", formatPlanes());
    json.addProperty("depth", layout.depth());
    json.addProperty("alpha", layout.alpha());
    json.addProperty("mode", formatMode());
    json.addProperty("bytes", info.length());
    json.addProperty("bits_per_pixel", computeBitsPerPixel());
    json.addProperty("dictionary", info.dictionary());
    SampleLayout preview = info.preview();
    json.add(
        "preview",
        preview == null
            ? null
            : createJsonPair("width", preview.width(), "height", preview.height()));
    json.add("metadata", createMetadataJson());
    JsonArray sections = new JsonArray();
    for (SectionSize section : image.sections()) {
      JsonObject entry = new JsonObject();
      entry.addProperty("name", section.name());
      entry.addProperty("bytes", section.bytes());
      sections.add(entry);
    }
    json.add("sections", sections);
    return json;
  }

  private JsonObject createMetadataJson() {
    JsonObject json = new JsonObject();
    byte[] icc = metadata.icc();
    json.addProperty("icc_bytes", icc == null ? 0 : icc.length);
    json.add("cicp", createCicpJson());
    json.add("gamma", createGammaJson());
    json.add("density", createDensityJson());
    JsonObject exif = new JsonObject();
    readExifTags().forEach(exif::addProperty);
    json.add("exif", metadata.exif() == null ? null : exif);
    byte[] xmp = metadata.xmp();
    json.addProperty("xmp", xmp == null ? null : new String(xmp, UTF_8));
    byte[] extendedXmp = metadata.extendedXmp();
    json.addProperty("extended_xmp_bytes", extendedXmp == null ? 0 : extendedXmp.length);
    byte[] iptc = metadata.iptc();
    json.addProperty("iptc_bytes", iptc == null ? 0 : iptc.length);
    JsonArray chunks = new JsonArray();
    metadata.pngChunks().forEach(chunk -> chunks.add(chunk.type()));
    json.add("png_chunks", chunks);
    JsonArray texts = new JsonArray();
    for (Metadata.Text text : metadata.text()) {
      JsonObject entry = new JsonObject();
      entry.addProperty("keyword", text.keyword());
      entry.addProperty("value", text.value());
      entry.addProperty("language", text.language());
      texts.add(entry);
    }
    json.add("text", texts);
    return json;
  }

  private String describeColorSpace() {
    Metadata.Cicp cicp = metadata.cicp();
    Metadata.Gamma gamma = metadata.gamma();
    if (metadata.icc() != null) {
      return "ICC profile";
    } else if (cicp != null) {
      String range = cicp.fullRange() ? "" : ", narrow range";
      return "CICP primaries " + cicp.primaries() + ", transfer " + cicp.transfer() + range;
    } else if (gamma != null && ColorResolver.resolveProfile(metadata, layout) != null) {
      return (gamma.exponent() == 0
              ? "sRGB transfer"
              : "gamma " + formatFixed(toFraction(gamma.exponent()), 5))
          + (gamma.hasSrgbPrimaries() ? ", sRGB primaries" : ", custom primaries");
    }
    return layout.colours() == SampleLayout.Colours.CMYK ? "no profile" : "sRGB";
  }

  private @Nullable JsonObject createCicpJson() {
    Metadata.Cicp cicp = metadata.cicp();
    if (cicp == null) {
      return null;
    }
    JsonObject json = createJsonPair("primaries", cicp.primaries(), "transfer", cicp.transfer());
    json.addProperty("full_range", cicp.fullRange());
    return json;
  }

  private @Nullable JsonObject createGammaJson() {
    Metadata.Gamma gamma = metadata.gamma();
    if (gamma == null) {
      return null;
    }
    JsonObject json = new JsonObject();
    json.addProperty("exponent", gamma.exponent() == 0 ? null : toFraction(gamma.exponent()));
    JsonArray chromaticities = new JsonArray();
    gamma.chromaticities().forEach(value -> chromaticities.add(toFraction(value)));
    json.add("chromaticities", chromaticities.isEmpty() ? null : chromaticities);
    return json;
  }

  private static double toFraction(int value) {
    return (double) value / Metadata.Gamma.SCALE;
  }

  private @Nullable JsonObject createDensityJson() {
    Metadata.Density density = metadata.density();
    if (density == null) {
      return null;
    }
    JsonObject json =
        createJsonPair("horizontal", density.horizontal(), "vertical", density.vertical());
    json.addProperty("per_inch", density.absolute());
    return json;
  }

  // Returns the tags of IFD0. For a pointer to another IFD, such as GPS, the value is its tag
  // count.
  private Map<String, String> readExifTags() {
    Map<String, String> tags = new LinkedHashMap<>();
    byte[] exif = metadata.exif();
    try {
      if (exif != null) {
        for (Entry entry :
            ((CompoundDirectory) new TIFFReader().read(new ByteArrayImageInputStream(exif)))
                .getDirectory(0)) {
          tags.put(
              Objects.requireNonNullElse(entry.getFieldName(), "tag " + entry.getIdentifier()),
              entry.getValue() instanceof Directory child
                  ? formatCount(child.size(), "tag")
                  : entry.getValueAsString());
        }
      }
    } catch (IOException | RuntimeException e) {
      tags.put("error", "the data is not valid Exif");
    }
    return tags;
  }

  private String formatPlanes() {
    return layout.colours().name().toLowerCase(Locale.ROOT);
  }

  private String formatMode() {
    return info.mode() == Mode.AUTO ? "mixed" : info.mode().name().toLowerCase(Locale.ROOT);
  }

  private double computeBitsPerPixel() {
    return 8.0 * info.length() / layout.bounds().pixels();
  }

  private static JsonObject createJsonPair(String first, Number a, String second, Number b) {
    JsonObject json = new JsonObject();
    json.addProperty(first, a);
    json.addProperty(second, b);
    return json;
  }

  private static void printLine(PrintWriter out, String label, String value) {
    String oneLine = value.replace('\n', ' ');
    String truncated =
        oneLine.length() > MAX_VALUE_LENGTH
            ? oneLine.substring(0, MAX_VALUE_LENGTH) + "..."
            : oneLine;
    out.println(Messages.sanitizeText("  " + label + " ".repeat(12 - label.length()) + truncated));
  }
}
