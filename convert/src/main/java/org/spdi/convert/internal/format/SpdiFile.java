package org.spdi.convert.internal.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.spdi.codec.BudgetException;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Metadata;
import org.spdi.codec.SequenceIndex;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.SpdiEncoder;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.TruncatedDataException;
import org.spdi.convert.OptionRequiredException;
import org.spdi.convert.internal.page.Page;

/** SPDI, whose pages are the images of a sequence. */
public final class SpdiFile {
  private SpdiFile() {}

  /** Opens every image of a file, or in a partial read those before the first unreadable one. */
  public static List<SpdiDecoder> openImages(byte[] file, DecodeOptions options)
      throws IOException {
    SequenceIndex index = new SequenceIndex(ByteSource.of(file), 0);
    List<SpdiDecoder> images = new ArrayList<>(List.of(index.openImage(0, options)));
    while (index.getKnownImageCount() < 0) {
      try {
        images.add(index.openImage(images.size(), options));
      } catch (CorruptDataException | TruncatedDataException e) {
        if (!options.allowPartial()) {
          throw e;
        }
        options
            .listener()
            .warning("what follows page " + images.size() + " is lost: " + e.getMessage());
        break;
      }
    }
    return images;
  }

  static Document openDocument(byte[] file, DecodeOptions options) throws IOException {
    List<SpdiDecoder> images = openImages(file, options);
    return Document.of(
        images.size(),
        index -> {
          SpdiDecoder image = images.get(index);
          return new Page(image.decode(), image.palette(), image.metadata());
        });
  }

  static byte[] writeDocument(Document pages, EncodeOptions options) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long budget = options.maxBytes();
    for (int i = 0; i < pages.count(); i++) {
      Page page = pages.readPage(i);
      // The budget is the file's, so the remaining pages share the remaining bytes evenly.
      long pageBudget = budget == 0 ? 0 : Math.max(1, (budget - out.size()) / (pages.count() - i));
      Metadata metadata = page.metadata();
      try {
        SpdiEncoder.encode(
                page.samples(), page.palette(), metadata, copyOptions(options).maxBytes(pageBudget))
            .writeTo(out, i + 1 < pages.count());
      } catch (BudgetException e) {
        String prefix = pages.count() == 1 ? "" : "for page " + (i + 1) + ", ";
        Set<Metadata.Field> fields = metadata.fields();
        fields.removeAll(Set.of(Metadata.Field.CICP, Metadata.Field.DENSITY));
        String problem = prefix + e.getMessage();
        IOException error =
            fields.isEmpty()
                ? new IOException(problem)
                : new OptionRequiredException(OptionRequiredException.Option.STRIP, problem);
        throw (IOException) error.initCause(e);
      }
    }

    return out.toByteArray();
  }

  private static EncodeOptions copyOptions(EncodeOptions options) {
    return new EncodeOptions()
        .mode(options.mode())
        .quality(options.quality())
        .effort(options.effort())
        .tune(options.tune())
        .preview(options.preview())
        .threads(options.threads())
        .dictionary(options.dictionary())
        .embedDictionary(options.embedDictionary())
        .progress(options.progress());
  }
}
