package org.spdi.convert.internal.pipeline;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.Metadata;
import org.spdi.convert.ConvertOptions;
import org.spdi.convert.LoadedImage;
import org.spdi.convert.internal.format.Document;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.page.Page;
import org.spdi.imageio.raster.ImageTypes;

/** Decodes one page of any supported file to the image that its lossless SPDI conversion gives. */
public final class ImageLoader {
  private ImageLoader() {}

  /**
   * Returns the page or frame that {@code options} selects, or else the first.
   *
   * @param name the input's file name, which is used only to identify unsupported formats
   */
  public static LoadedImage loadImage(String name, byte[] file, ConvertOptions options)
      throws IOException {
    List<String> losses = new ArrayList<>();
    Document document =
        Format.openDocument(name, file, FileConverter.createDecodeOptions(options, losses::add));
    PageAdapter adapter = new PageAdapter(options);
    Page stored = document.readPage(Math.max(0, adapter.findSelectedPage(document)));
    Page page = adapter.fitPage(stored, Format.SPDI, /* lossless= */ true, losses::add);
    ImageTypes types = ImageTypes.of(page.layout(), page.palette(), page.metadata(), losses);
    BufferedImage image = types.toImage(page.samples(), types.getPreferredType());
    // IndexColorModel supports only sRGB, so the preferred type has a converted palette.
    boolean isPaletteConverted = page.palette() != null && types.space() != null;
    Metadata metadata = isPaletteConverted ? page.metadata().withoutColorSpace() : page.metadata();
    losses.addAll(document.report().getMessages());
    return new LoadedImage(image, metadata, document.count(), losses.stream().distinct().toList());
  }
}
