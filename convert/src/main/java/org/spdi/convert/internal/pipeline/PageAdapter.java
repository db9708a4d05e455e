package org.spdi.convert.internal.pipeline;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.AncillaryChunk;
import org.spdi.codec.Metadata.Field;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.ConvertOptions;
import org.spdi.convert.OptionRequiredException;
import org.spdi.convert.OptionRequiredException.Option;
import org.spdi.convert.internal.format.Document;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;
import org.spdi.convert.internal.page.Profiles;
import org.spdi.imageio.metadata.PngChunkTypes;

/**
 * Fits a file's content to the output's format. Frames, pages and alpha are discarded only if an
 * option selects how, and every other loss is reported.
 */
final class PageAdapter {
  private final ConvertOptions options;
  private final boolean strip;

  PageAdapter(ConvertOptions options) {
    this.options = options;
    strip = options.getStrip();
  }

  /** Returns the zero-based index of the page or frame that the options select, or -1 for none. */
  int findSelectedPage(Document document) throws IOException {
    OptionalInt number = document.animated() ? options.getFrame() : options.getPage();
    if (number.orElse(0) > document.count()) {
      String unit = document.animated() ? "frame" : "page";
      throw new IOException(
          "has no " + unit + " " + number.getAsInt() + ", only " + document.count());
    }
    return number.orElse(0) - 1;
  }

  /** Returns the pages of each file to write. */
  List<Document> selectDocuments(Document document, Format format, boolean splitsPages)
      throws IOException {
    int count = document.count();
    int selectedIndex = findSelectedPage(document);
    if (selectedIndex >= 0) {
      return List.of(document.selectPage(selectedIndex));
    } else if (document.animated()) {
      throw new OptionRequiredException(Option.FRAME, "is an animation of " + count + " frames");
    } else if (splitsPages) {
      return IntStream.range(0, count).mapToObj(document::selectPage).toList();
    } else if (count > 1 && !format.supportsPages()) {
      throw new OptionRequiredException(
          Option.PAGE, "has " + count + " pages, and " + format + " holds one");
    }
    return List.of(document);
  }

  /** Returns a page that the format can store. */
  Page fitPage(Page source, Format format, boolean lossless, Consumer<String> warnings)
      throws IOException {
    Page fitted = fitAlpha(fitColorSpace(source, format, lossless, warnings), format, warnings);
    if (fitted.palette() == null && fitted.layout().depth() > 8 && !format.supportsHighBitDepth()) {
      warnings.accept("its " + fitted.layout().depth() + "-bit samples have 8 bits in " + format);
    }
    if (format == Format.GIF) {
      fitted = fitGifPalette(fitted, warnings);
    }
    return fitted.withMetadata(fitMetadata(fitted.metadata(), format, warnings));
  }

  private Page fitColorSpace(
      Page source, Format format, boolean lossless, Consumer<String> warnings) throws IOException {
    Set<Field> stored = format.getMetadataFields();
    if (!stored.contains(Field.CICP) && Profiles.requiresCicp(source)) {
      throw new IOException(format + " cannot hold its CICP color space; write PNG or SPDI");
    }
    boolean cmyk = source.layout().colours() == Colours.CMYK;
    boolean storesCmyk = format == Format.TIFF || (format == Format.SPDI && lossless);
    if (!strip && stored.contains(Field.ICC) && (!cmyk || storesCmyk)) {
      return stored.contains(Field.CICP)
          ? source
          : source.withMetadata(replaceSignalsByProfile(source));
    }
    Page converted = convertToSrgb(source, warnings);
    if (!strip && !cmyk && !converted.samples().equals(source.samples())) {
      warnings.accept("converted to sRGB, since " + format + " holds no profile");
    }
    return converted;
  }

  // Code points beside a stored profile are not represented by it, so they remain to be reported.
  private static Metadata replaceSignalsByProfile(Page page) {
    Metadata metadata = page.metadata();
    return metadata.icc() != null
        ? metadata.withGamma(null)
        : metadata.withoutColorSpace().withIcc(Profiles.resolveProfile(page));
  }

  private Page convertToSrgb(Page source, Consumer<String> warnings) {
    List<String> profileWarnings = new ArrayList<>();
    Page converted = Profiles.toSrgb(source, profileWarnings);
    profileWarnings.forEach(warnings);
    if (strip || converted.samples().equals(source.samples())) {
      return converted;
    }
    List<AncillaryChunk> valid = new ArrayList<>();
    for (AncillaryChunk chunk : converted.metadata().pngChunks()) {
      if (PngChunkTypes.dependsOnColorSpace(chunk.type())) {
        warnings.accept("not carried over to sRGB: " + chunk.type() + " chunk");
      } else {
        valid.add(chunk);
      }
    }
    return converted.withMetadata(converted.metadata().withPngChunks(valid));
  }

  private Page fitAlpha(Page source, Format format, Consumer<String> warnings) throws IOException {
    if (options.getBackground().isPresent() && PixelConversions.isTransparent(source)) {
      int background = options.getBackground().getAsInt();
      boolean grayOnGray =
          PixelConversions.expandPalette(source).layout().colours() == Colours.GREY
              && background == (background & 255) * 0x010101;
      // The background is sRGB, but white and black are the same in every full-range RGB space.
      Metadata.Cicp cicp = source.metadata().cicp();
      boolean anySpace =
          (background == 0 || background == 0xffffff)
              && (cicp == null || cicp.fullRange())
              && source.layout().colours() != Colours.CMYK;
      Page foreground = anySpace ? source : convertToSrgb(source, warnings);
      return PixelConversions.flattenAlpha(
          grayOnGray ? foreground : PixelConversions.convertToRgb(foreground), background);
    } else if (format.supportsAlpha()) {
      return source;
    } else if (!PixelConversions.isTransparent(source)) {
      return PixelConversions.flattenAlpha(source, 0);
    } else if (format == Format.GIF && !PixelConversions.isTranslucent(source)) {
      return source;
    }
    throw new OptionRequiredException(Option.BACKGROUND, format + " cannot hold its transparency");
  }

  // Up to 256 colors get an exact palette here. The writer quantizes other images.
  private static Page fitGifPalette(Page source, Consumer<String> warnings) {
    Page rgb = PixelConversions.rescaleDepth(PixelConversions.convertToRgb(source), 8);
    Page indexed = PixelConversions.convertToIndexed(rgb);
    if (indexed == null) {
      warnings.accept("reduced to GIF's 256 colors");
    }
    return indexed == null ? rgb : indexed;
  }

  private Metadata fitMetadata(Metadata metadata, Format format, Consumer<String> warnings) {
    if (strip) {
      // HDR code points and the pixel aspect ratio affect how the image is displayed.
      Metadata.Density density = metadata.density();
      boolean square = density == null || density.horizontal() == density.vertical();
      metadata = Metadata.NONE.withCicp(metadata.cicp()).withDensity(square ? null : density);
    }
    Set<Field> unwritten = metadata.fields();
    unwritten.removeAll(format.getMetadataFields());
    Set<String> dropped = new LinkedHashSet<>();
    for (Field field : unwritten) {
      if (field == Field.PNG_CHUNKS) {
        metadata.pngChunks().forEach(chunk -> dropped.add(chunk.type() + " chunk"));
      } else {
        dropped.add(field.label());
      }
    }
    // An untagged image is sRGB in every format.
    dropped.remove("sRGB chunk");
    if (!dropped.isEmpty()) {
      warnings.accept("not carried over to " + format + ": " + String.join(", ", dropped));
    }
    return metadata;
  }
}
