package org.spdi.convert.internal.pipeline;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.spdi.codec.DecodeListener;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Mode;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.picture.LimitExceededException;
import org.spdi.codec.work.Progress;
import org.spdi.convert.ConvertOptions;
import org.spdi.convert.internal.format.Document;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.format.SpdiFile;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;
import org.spdi.convert.internal.page.Profiles;
import org.spdi.convert.internal.pipeline.Conversion.OutputFile;

/**
 * Converts one file in memory, for the API and the command line. Thread-safe.
 *
 * @param splitsPages whether each page becomes a file
 * @param measuresJpeg whether to also measure each SPDI output's size as JPEG
 */
public record FileConverter(ConvertOptions settings, boolean splitsPages, boolean measuresJpeg) {

  /** Selects the output files to encode. */
  public interface OutputFilter {
    /** Returns whether the file at {@code index}, of {@code count} files, is needed. */
    boolean needsFile(int index, int count) throws IOException;
  }

  /**
   * Converts {@code bytes} to one file, or to one for each page. In automatic mode without a byte
   * budget, a lossy SPDI result that is larger than the input is replaced by a smaller lossless
   * one.
   *
   * @param name the input's file name, which is used only to identify unsupported formats
   */
  public Conversion convertFile(
      String name,
      byte[] bytes,
      Format format,
      OutputFilter filter,
      int threadCount,
      Progress progress)
      throws IOException {
    EncodeOptions options = createEncodeOptions().threads(threadCount).progress(progress);
    Conversion conversion = encodeFiles(name, bytes, format, filter, options);
    if (format == Format.SPDI
        && options.mode() == Mode.AUTO
        && options.maxBytes() == 0
        && conversion.isLossy
        && conversion.getOutputBytes() > bytes.length) {
      try {
        Conversion lossless = encodeFiles(name, bytes, format, filter, options.mode(Mode.LOSSLESS));
        if (lossless.getOutputBytes() < conversion.getOutputBytes()) {
          return lossless;
        }
      } catch (LimitExceededException e) {
        // The lossless encoder needs more memory than is available, and the lossy result is valid.
      }
    }
    return conversion;
  }

  private Conversion encodeFiles(
      String name, byte[] bytes, Format format, OutputFilter filter, EncodeOptions options)
      throws IOException {
    Conversion conversion = new Conversion();
    conversion.inputBytes = bytes.length;
    DecodeOptions decodeOptions =
        createDecodeOptions(settings, conversion.warnings::add).threads(options.threads());
    Document source = Format.openDocument(name, bytes, decodeOptions);
    List<Document> documents =
        new PageAdapter(settings).selectDocuments(source, format, splitsPages);
    for (int index = 0; index < documents.size(); index++) {
      if (filter.needsFile(index, documents.size())) {
        byte[] output =
            format.writeDocument(
                adaptPages(documents.get(index), format, options, conversion), options);
        conversion.files.add(new OutputFile(index, documents.size(), output));
        conversion.isLossy |=
            format == Format.JPEG
                || (format == Format.SPDI && hasLossyImage(output, decodeOptions));
      }
    }
    conversion.warnings.addAll(source.report().getMessages());
    return conversion;
  }

  private EncodeOptions createEncodeOptions() {
    EncodeOptions options =
        new EncodeOptions()
            .maxBytes(settings.getMaxBytes())
            .mode(settings.getMode())
            .effort(settings.getEffort())
            .tune(settings.getTune())
            .preview(settings.getPreview())
            .dictionary(settings.getDictionary())
            .embedDictionary(settings.getEmbedDictionary());
    return settings.getQuality().isPresent()
        ? options.quality(settings.getQuality().getAsInt() / 100f)
        : options;
  }

  static DecodeOptions createDecodeOptions(ConvertOptions settings, Consumer<String> warnings) {
    return new DecodeOptions()
        .dictionary(settings.getDictionary())
        .threads(settings.getThreads())
        .allowPartial(settings.getAllowPartial())
        .listener(
            new DecodeListener() {
              @Override
              public void warning(String message) {
                warnings.accept(message);
              }
            });
  }

  private Document adaptPages(
      Document pages, Format format, EncodeOptions options, Conversion conversion) {
    return pages.withPages(
        index -> {
          Page page =
              new PageAdapter(settings)
                  .fitPage(
                      pages.readPage(index),
                      format,
                      options.isLossless(),
                      conversion.warnings::add);
          conversion.pixelCount += page.layout().bounds().pixels();
          // The writer reduces deep samples to 8 bits, and GIF's also quantizes the colors.
          conversion.isLossy |=
              page.palette() == null
                  && (format == Format.GIF
                      || (page.layout().depth() > 8 && !format.supportsHighBitDepth()));
          if (measuresJpeg && format == Format.SPDI) {
            conversion.jpegBytes += measureJpegBytes(page, options, conversion);
          }
          return page;
        });
  }

  // Automatic mode chooses for each image, so only the written headers have the answer.
  private static boolean hasLossyImage(byte[] spdiFile, DecodeOptions options) throws IOException {
    for (SpdiDecoder image : SpdiFile.openImages(spdiFile, options)) {
      if (image.info().mode() != Mode.LOSSLESS) {
        return true;
      }
    }
    return false;
  }

  private static long measureJpegBytes(Page page, EncodeOptions options, Conversion conversion)
      throws IOException {
    if (PixelConversions.isTransparent(page)) {
      conversion.warnings.add("the JPEG that it is compared with has no transparency");
    }
    Page opaque =
        PixelConversions.flattenAlpha(
            page.layout().colours().planes() > 3 ? Profiles.toSrgb(page) : page, 0xffffff);
    return Format.JPEG.writeDocument(Document.of(1, unused -> opaque), options).length;
  }
}
