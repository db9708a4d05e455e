package org.spdi.imageio;

import com.twelvemonkeys.imageio.ImageReaderBase;
import java.awt.Dimension;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import javax.imageio.IIOException;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.spi.ImageReaderSpi;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.DecodeListener;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.TileGrid;
import org.spdi.imageio.raster.ImageTypes;

/**
 * Reads SPDI images from a stream's current position, and leaves the position at the end of the
 * image read. Invalid data causes an {@link IIOException} that names the error. An image's preview
 * is exposed as its thumbnail.
 */
public final class SpdiImageReader extends ImageReaderBase {
  // Worker threads poll this; the inherited flag needs a lock that the caller may be holding.
  private volatile boolean aborted;

  private @Nullable ImageSequence sequence;
  private @Nullable ImageDecoderAdapter currentImage;
  private boolean headerOnly;

  private SpdiImageReader(ImageReaderSpi provider) {
    super(provider);
  }

  // With "new" in the provider, bytecode verification would load this class in every application.
  static ImageReader createReader(ImageReaderSpi provider) {
    return new SpdiImageReader(provider);
  }

  @Override
  public SpdiImageReadParam getDefaultReadParam() {
    return new SpdiImageReadParam();
  }

  @Override
  public int getNumImages(boolean allowSearch) throws IOException {
    if (allowSearch && seekForwardOnly) {
      throw new IllegalStateException("allowSearch must be false when seekForwardOnly is true");
    }
    // The first header has a flag for whether another image follows.
    if (getSequence().getImageCount(false) < 0 && currentImage == null) {
      openHeader(minIndex);
    }
    try {
      return getSequence().getImageCount(allowSearch);
    } catch (IOException e) {
      throw ImageDecoderAdapter.toIioException(e);
    }
  }

  @Override
  public int getWidth(int imageIndex) throws IOException {
    return openHeader(imageIndex).getInfo().layout().width();
  }

  @Override
  public int getHeight(int imageIndex) throws IOException {
    return openHeader(imageIndex).getInfo().layout().height();
  }

  @Override
  public ImageTypeSpecifier getRawImageType(int imageIndex) throws IOException {
    return openHeader(imageIndex).getTypes().getRawType();
  }

  @Override
  public Iterator<ImageTypeSpecifier> getImageTypes(int imageIndex) throws IOException {
    return openHeader(imageIndex).getTypes().listTypes().iterator();
  }

  @Override
  public SpdiImageMetadata getImageMetadata(int imageIndex) throws IOException {
    return openVerified(imageIndex).readMetadata();
  }

  @Override
  public BufferedImage read(int imageIndex, @Nullable ImageReadParam param) throws IOException {
    return readImage(imageIndex, param == null ? getDefaultReadParam() : param, false);
  }

  @Override
  public boolean canReadRaster() {
    return true;
  }

  @Override
  public Raster readRaster(int imageIndex, @Nullable ImageReadParam param) throws IOException {
    ImageReadParam requested = param == null ? getDefaultReadParam() : param;
    Point offset = requested.getDestinationOffset();
    return readImage(imageIndex, requested, true)
        .getRaster()
        .createWritableTranslatedChild(offset.x, offset.y);
  }

  @Override
  public boolean isRandomAccessEasy(int imageIndex) throws IOException {
    return isImageTiled(imageIndex);
  }

  @Override
  public boolean isImageTiled(int imageIndex) throws IOException {
    return openHeader(imageIndex).getTileGrid().count() > 1;
  }

  @Override
  public int getTileWidth(int imageIndex) throws IOException {
    return openHeader(imageIndex).getTileGrid().tile(0).width();
  }

  @Override
  public int getTileHeight(int imageIndex) throws IOException {
    return openHeader(imageIndex).getTileGrid().tile(0).height();
  }

  /** Reads one tile. Tiles in the last column and row are cropped to the image bounds. */
  @Override
  public BufferedImage readTile(int imageIndex, int tileX, int tileY) throws IOException {
    return read(imageIndex, createTileParam(imageIndex, tileX, tileY));
  }

  @Override
  public Raster readTileRaster(int imageIndex, int tileX, int tileY) throws IOException {
    return readRaster(imageIndex, createTileParam(imageIndex, tileX, tileY));
  }

  @Override
  public boolean readerSupportsThumbnails() {
    return true;
  }

  @Override
  public int getNumThumbnails(int imageIndex) throws IOException {
    return openHeader(imageIndex).getInfo().preview() == null ? 0 : 1;
  }

  @Override
  public int getThumbnailWidth(int imageIndex, int thumbnailIndex) throws IOException {
    return openHeader(imageIndex).getThumbnailLayout(thumbnailIndex).width();
  }

  @Override
  public int getThumbnailHeight(int imageIndex, int thumbnailIndex) throws IOException {
    return openHeader(imageIndex).getThumbnailLayout(thumbnailIndex).height();
  }

  @Override
  public BufferedImage readThumbnail(int imageIndex, int thumbnailIndex) throws IOException {
    ImageDecoderAdapter image = openVerified(imageIndex);
    SampleLayout layout = image.getThumbnailLayout(thumbnailIndex);
    processThumbnailStarted(imageIndex, thumbnailIndex);
    BufferedImage preview = image.readPreview(layout);
    processThumbnailProgress(100);
    processThumbnailComplete();
    return preview;
  }

  @Override
  public synchronized void abort() {
    super.abort();
    aborted = true;
  }

  @Override
  protected void resetMembers() {
    sequence = null;
    currentImage = null;
  }

  static void computeReadRegions(
      ImageReadParam param,
      Dimension renderSize,
      Rectangle sourceRegion,
      Rectangle destinationRegion) {
    computeRegions(
        param,
        renderSize.width,
        renderSize.height,
        param.getDestination(),
        sourceRegion,
        destinationRegion);
  }

  static void checkBandSettings(ImageReadParam param, ImageTypes types, int destinationBands) {
    if (param.getSourceBands() != null || param.getDestinationBands() != null) {
      checkReadParamBandSettings(param, types.layout().planes(), destinationBands);
    }
  }

  private BufferedImage readImage(int imageIndex, ImageReadParam param, boolean asRaster)
      throws IOException {
    aborted = false;
    clearAbortRequest();
    ReadListenerAdapter listenerAdapter = new ReadListenerAdapter(param);
    ImageDecoderAdapter image =
        openImage(imageIndex, SpdiImageReadParam.toDecodeOptions(param).listener(listenerAdapter));
    try (ReadDestination destination =
        image.createDestination(asRaster ? image.createRasterParam(param) : param)) {
      processImageStarted(imageIndex);
      listenerAdapter.startRead(destination, image.getWarnings());
      decodeUntilAborted(image, destination, param.getSourceRenderSize(), listenerAdapter);
      destination.sink().premultiplyDestination();
      getSequence().seekPast(imageIndex);
      listenerAdapter.finishRead(destination);
      return destination.image();
    } catch (OutOfMemoryError e) {
      throw ImageDecoderAdapter.toIioException(Limits.convertOutOfMemory("reading the image", e));
    }
  }

  private void decodeUntilAborted(
      ImageDecoderAdapter image,
      ReadDestination destination,
      @Nullable Dimension renderSize,
      ReadListenerAdapter listenerAdapter)
      throws IIOException {
    try {
      if (!aborted) {
        image.decodeInto(destination, renderSize);
      }
    } catch (CancellationException e) {
      if (!listenerAdapter.aborted()) {
        throw e;
      }
    } finally {
      listenerAdapter.detachDestination();
    }
  }

  private ImageReadParam createTileParam(int imageIndex, int tileX, int tileY) throws IOException {
    TileGrid tiles = openHeader(imageIndex).getTileGrid();
    if (tileX < 0 || tileY < 0 || tileX >= tiles.columns() || tileY >= tiles.rows()) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "(tileX, tileY) must be within the %dx%d tile grid, got (%d, %d)",
              tiles.columns(),
              tiles.rows(),
              tileX,
              tileY));
    }
    Region tile = tiles.tile(tileY * tiles.columns() + tileX);
    ImageReadParam param = getDefaultReadParam();
    param.setSourceRegion(new Rectangle(tile.x(), tile.y(), tile.width(), tile.height()));
    return param;
  }

  private ImageSequence getSequence() throws IOException {
    assertInput();
    if (sequence == null) {
      sequence = new ImageSequence(imageInput);
    }
    return sequence;
  }

  private ImageDecoderAdapter openHeader(int imageIndex) throws IOException {
    if (currentImage != null && currentImage.getIndex() == imageIndex) {
      return currentImage;
    }
    // Header queries succeed on a truncated image, so that an application can plan a partial read.
    ImageDecoderAdapter image = openImage(imageIndex, new DecodeOptions().allowPartial(true));
    headerOnly = true;
    return image;
  }

  /** Opens an image with the strictness of its last read, or strictly if it has not been read. */
  private ImageDecoderAdapter openVerified(int imageIndex) throws IOException {
    return currentImage != null && currentImage.getIndex() == imageIndex && !headerOnly
        ? currentImage
        : openImage(imageIndex, new DecodeOptions());
  }

  private ImageDecoderAdapter openImage(int imageIndex, DecodeOptions options) throws IOException {
    ImageSequence images = getSequence();
    if (imageIndex < minIndex) {
      throw new IndexOutOfBoundsException(
          "imageIndex must be >= " + minIndex + ", got " + imageIndex);
    }
    ImageDecoderAdapter image = new ImageDecoderAdapter(images, imageIndex, options);
    currentImage = image;
    headerOnly = false;
    if (seekForwardOnly) {
      minIndex = imageIndex;
      images.discardBefore(imageIndex);
    }
    return image;
  }

  /** Forwards one read's decoder events to the ImageIO listeners. */
  private final class ReadListenerAdapter implements DecodeListener {
    private final int lastPass;
    private @Nullable ReadDestination destination;
    private float reportedFraction = -1;
    private boolean passReported;
    private volatile boolean lastPassComplete;

    ReadListenerAdapter(ImageReadParam param) {
      lastPass = param.getSourceMaxProgressivePass();
    }

    void startRead(ReadDestination target, List<String> warnings) {
      destination = target;
      for (String warning : warnings) {
        warning(warning);
      }
      advanced(0);
    }

    // The decoder outlives the read, for header queries and the thumbnail, which report no events.
    void detachDestination() {
      destination = null;
    }

    void finishRead(ReadDestination target) {
      if (!aborted && !passReported) {
        reportPassStarted(target, 0);
        reportPassComplete(target);
      }
      if (!aborted && reportedFraction < 1) {
        processImageProgress(100);
      }
      if (aborted) {
        processReadAborted();
      } else {
        processImageComplete();
      }
    }

    @Override
    public void advanced(float fraction) {
      if (destination != null && fraction > reportedFraction) {
        reportedFraction = fraction;
        processImageProgress(100 * fraction);
      }
    }

    @Override
    public boolean aborted() {
      return destination != null && (aborted || lastPassComplete);
    }

    @Override
    public void warning(String message) {
      processWarningOccurred(message);
    }

    @Override
    public boolean wantsPasses() {
      return updateListeners != null || lastPass < Integer.MAX_VALUE;
    }

    @Override
    public void passStarted(int pass) {
      if (destination != null && !lastPassComplete) {
        passReported = true;
        reportPassStarted(destination, pass);
      }
    }

    @Override
    public void passComplete(int pass) {
      if (destination != null) {
        reportPassComplete(destination);
        lastPassComplete = pass >= lastPass;
      }
    }

    private void reportPassStarted(ReadDestination target, int pass) {
      Rectangle region = target.destinationRegion();
      processPassStarted(
          target.image(),
          pass,
          0,
          lastPass,
          region.x,
          region.y,
          1,
          1,
          target.sink().getFilledBands());
    }

    private void reportPassComplete(ReadDestination target) {
      Rectangle region = target.destinationRegion();
      processImageUpdate(
          target.image(),
          region.x,
          region.y,
          region.width,
          region.height,
          1,
          1,
          target.sink().getFilledBands());
      processPassComplete(target.image());
    }
  }
}
