package org.spdi.cli.rd.codecs;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.spi.IIORegistry;
import javax.imageio.spi.ImageWriterSpi;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Picture;
import org.spdi.convert.internal.format.ImageIoBridge;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/** An installed ImageIO writer, with the reader that belongs to it. */
record ImageIoCodec(String name, ImageWriterSpi provider, boolean lossy) implements Codec {
  private static final List<Double> QUALITIES =
      List.of(3.0, 6.0, 10.0, 18.0, 30.0, 50.0, 70.0, 82.0, 90.0, 95.0);

  /** Returns every other writer that accepts 8-bit RGB, named by its vendor and format. */
  static List<Codec> listInstalled() throws IOException {
    ImageTypeSpecifier rgb =
        ImageTypeSpecifier.createFromBufferedImageType(BufferedImage.TYPE_3BYTE_BGR);
    List<ImageWriterSpi> providers = new ArrayList<>();
    IIORegistry.getDefaultInstance()
        .getServiceProviders(ImageWriterSpi.class, false)
        .forEachRemaining(providers::add);
    providers.sort(Comparator.comparing(provider -> provider.getClass().getName()));
    Map<String, Codec> codecs = new LinkedHashMap<>();
    for (ImageWriterSpi provider : providers) {
      String format = provider.getFormatNames()[0].toLowerCase(Locale.ROOT).replaceAll("\\W", "");
      String name = getVendorName(provider) + "-" + (format.equals("jpg") ? "jpeg" : format);
      // An icon is a BMP or PNG of at most 256 pixels on a side.
      if (!format.equals("spdi") && !format.equals("ico") && provider.canEncodeImage(rgb)) {
        codecs.putIfAbsent(name, new ImageIoCodec(name, provider, isLossy(provider)));
      }
    }
    return List.copyOf(codecs.values());
  }

  @Override
  public List<Double> settings() {
    return lossy ? QUALITIES : List.of(0.0);
  }

  @Override
  public SettingRange settingRange() {
    return new SettingRange(0, 100, 0.5);
  }

  @Override
  public RoundTrip runRoundTrip(Picture picture, double setting) throws IOException {
    BufferedImage image = ImageIoBridge.toImage(Page.of(picture));
    ImageWriter writer = provider.createWriterInstance();
    ImageReader reader = findReader(writer);
    try {
      double start = Codec.getThreadCpuSeconds();
      byte[] file =
          ImageIoBridge.runWriter(
              writer,
              (unused, param) -> {
                if (lossy) {
                  setExplicitCompression(param).setCompressionQuality((float) setting / 100);
                }
                writer.write(null, new IIOImage(image, null, null), param);
              });
      double encodeEnd = Codec.getThreadCpuSeconds();
      reader.setInput(new ByteArrayImageInputStream(file));
      IIOImage decodedImage = new IIOImage(reader.read(0), null, null);
      double decodeEnd = Codec.getThreadCpuSeconds();
      Page page = ImageIoBridge.toPage(decodedImage).withMetadata(Metadata.NONE);
      return new RoundTrip(
          file.length,
          PixelConversions.renderOnWhite(page),
          encodeEnd - start,
          decodeEnd - encodeEnd);
    } finally {
      reader.dispose();
    }
  }

  private ImageReader findReader(ImageWriter writer) throws IOException {
    ImageReader pairedReader = ImageIO.getImageReader(writer);
    Iterator<ImageReader> others =
        ImageIO.getImageReadersByFormatName(provider.getFormatNames()[0]);
    if (pairedReader == null && !others.hasNext()) {
      throw new IOException("no reader for its files is installed");
    }
    return pairedReader != null ? pairedReader : others.next();
  }

  private static String getVendorName(ImageWriterSpi provider) {
    Class<?> type = provider.getClass();
    if (type.getModule().equals(ImageIO.class.getModule())) {
      return "jdk";
    }
    return type.getName().replaceFirst("^(\\w{2,3}\\.)?(github\\.)?(\\w+).*", "$3");
  }

  private static boolean isLossy(ImageWriterSpi provider) throws IOException {
    ImageWriter writer = provider.createWriterInstance();
    try {
      ImageWriteParam param = writer.getDefaultWriteParam();
      // A writer with several kinds of compression, such as TIFF's, keeps its default.
      boolean adjustable =
          param.canWriteCompressed()
              && (param.getCompressionTypes() == null || param.getCompressionTypes().length <= 2);
      if (adjustable) {
        setExplicitCompression(param).setCompressionQuality(0.5f);
      }
      return adjustable && !param.isCompressionLossless();
    } finally {
      writer.dispose();
    }
  }

  private static ImageWriteParam setExplicitCompression(ImageWriteParam param) {
    param.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    if (param.getCompressionTypes() != null) {
      param.setCompressionType(param.getCompressionTypes()[0]);
    }
    return param;
  }
}
