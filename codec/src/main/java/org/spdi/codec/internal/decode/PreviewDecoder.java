package org.spdi.codec.internal.decode;

import java.io.IOException;
import java.util.Objects;
import org.spdi.codec.DecodeListener;
import org.spdi.codec.internal.container.CodingMode;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerSet;
import org.spdi.codec.internal.container.SectionEntry;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

/** Decodes the small image of atoms that a preview section holds. */
final class PreviewDecoder {
  private PreviewDecoder() {}

  /** Renders the preview of {@code parent}, which must have one, at the size of {@code size}. */
  static Picture renderPreview(ImageDecoder parent, SampleLayout size) throws IOException {
    ContainerReader image = parent.getContainer();
    DecoderSettings settings = parent.getSettings();
    SectionEntry section = Objects.requireNonNull(image.findSection(SectionType.PREVIEW));
    ContainerReader.requireChunkCount(section, 1);
    byte[] bytes =
        settings.allowPartial() && image.isTruncated(section, 0)
            ? image.readChunkPrefix(section, 0)
            : image.readChunk(section, 0);
    DecodeListener listener =
        new DecodeListener() {
          @Override
          public void warning(String message) {
            settings.listener().warning("in the preview, " + message);
          }
        };
    ImageDecoder preview =
        new ImageDecoder(
            ByteSource.of(bytes),
            0,
            new DecoderSettings(
                1, settings.allowPartial(), Limits.DEFAULT_READ_PIXELS, null, listener));
    LayerSet layers = preview.getLayerSet();
    if (layers.getCodingMode() != CodingMode.ATOMS
        || !preview.getLayout().equals(parent.getLayerSet().preview())
        || layers.preview() != null
        || layers.color().descriptor().needsUserDictionary()) {
      throw new CorruptDataException(
          "the preview is not an image of bundled atoms with the declared layout");
    }
    Picture picture = new Picture(preview.getLayout().withSize(size.width(), size.height()));
    preview.renderRegion(size.width(), size.height(), picture.layout().bounds(), picture);
    return picture;
  }
}
