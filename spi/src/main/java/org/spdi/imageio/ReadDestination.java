package org.spdi.imageio;

import java.awt.Dimension;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.SampleModel;
import java.io.IOException;
import java.util.Locale;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageTypeSpecifier;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.internal.task.MemoryBudget.Reservation;
import org.spdi.codec.picture.LimitExceededException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Region;
import org.spdi.imageio.raster.ImageSink;
import org.spdi.imageio.raster.ImageTypes;
import org.spdi.imageio.raster.SubsampledRegion;

/**
 * The destination image of one read, with its memory reservation.
 *
 * @param sourceRegion the pixels to decode, in the coordinates of the render size
 * @param destinationRegion the pixels of {@code image} that receive them
 * @param reservation the bytes reserved from the memory budget, held until {@link #close}
 */
record ReadDestination(
    BufferedImage image,
    ImageSink sink,
    Region sourceRegion,
    Rectangle destinationRegion,
    Reservation reservation)
    implements AutoCloseable {
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  /**
   * Checks the limits, blocks until memory is reserved, and allocates the image unless {@code
   * param} has a destination.
   */
  static ReadDestination of(SpdiDecoder decoder, ImageTypes types, ImageReadParam param)
      throws IOException {
    Dimension renderSize = param.getSourceRenderSize();
    if (renderSize == null) {
      renderSize = new Dimension(types.layout().width(), types.layout().height());
    }
    Limits.checkLimit(
        Math.max(renderSize.width, renderSize.height), Limits.MAX_SIDE, "pixels along a side");
    BufferedImage image = param.getDestination();
    Rectangle sourceRegion = new Rectangle();
    Rectangle destinationRegion = new Rectangle();
    SpdiImageReader.computeReadRegions(param, renderSize, sourceRegion, destinationRegion);
    int stepX = param.getSourceXSubsampling();
    int stepY = param.getSourceYSubsampling();
    SubsampledRegion subsampledRegion =
        new SubsampledRegion(
            sourceRegion.x,
            sourceRegion.y,
            destinationRegion.width,
            destinationRegion.height,
            stepX,
            stepY);
    ImageTypeSpecifier type = param.getDestinationType();
    long width = (long) destinationRegion.x + destinationRegion.width;
    long height = (long) destinationRegion.y + destinationRegion.height;
    long imageBytes = 0;
    if (image == null) {
      type = type == null ? types.getPreferredType() : type;
      SpdiImageReader.checkBandSettings(param, types, type.getNumBands());
      if (width * height > MAX_ARRAY_LENGTH / type.getSampleModel().getNumDataElements()) {
        throw new LimitExceededException(
            String.format(
                Locale.ROOT,
                "a %dx%d destination exceeds the array size limit of a BufferedImage; set a source region",
                width,
                height));
      }
      imageBytes = computeImageBytes(type.getSampleModel(), width, height);
    } else {
      SpdiImageReader.checkBandSettings(param, types, image.getSampleModel().getNumBands());
    }
    Reservation reservation =
        decoder.reserveRead(
            renderSize.width, renderSize.height, subsampledRegion.getBounds(), imageBytes);
    try {
      image = image == null ? type.createBufferedImage((int) width, (int) height) : image;
      Point origin = destinationRegion.getLocation();
      ImageSink sink =
          new ImageSink(
              types,
              subsampledRegion,
              image,
              origin,
              param.getSourceBands(),
              param.getDestinationBands());
      return new ReadDestination(
          image, sink, subsampledRegion.getBounds(), destinationRegion, reservation);
    } catch (RuntimeException | Error e) {
      reservation.close();
      throw e;
    }
  }

  @Override
  public void close() {
    reservation.close();
  }

  private static long computeImageBytes(SampleModel model, long width, long height) {
    int bitsPerPixel =
        model.getNumBands() == 1
            ? model.getSampleSize(0)
            : model.getNumDataElements() * DataBuffer.getDataTypeSize(model.getDataType());
    return (width * bitsPerPixel + 7) / 8 * height;
  }
}
