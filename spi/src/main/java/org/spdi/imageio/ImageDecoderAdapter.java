package org.spdi.imageio;

import java.awt.Dimension;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.IIOException;
import javax.imageio.ImageReadParam;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.ImageInfo;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.TileGrid;
import org.spdi.imageio.metadata.EditableMetadata;
import org.spdi.imageio.raster.ImageTypes;

/** Adapts one image's {@link SpdiDecoder} to ImageIO's types and {@link IIOException}. */
final class ImageDecoderAdapter {
  private final int index;
  private final SpdiDecoder decoder;
  private final List<String> warnings = new ArrayList<>();
  private @Nullable ImageTypes types;

  ImageDecoderAdapter(ImageSequence images, int index, DecodeOptions options) throws IIOException {
    this.index = index;
    try {
      decoder = images.openImage(index, options);
    } catch (IOException e) {
      throw toIioException(e);
    }
  }

  static IIOException toIioException(IOException e) {
    return e instanceof IIOException iioException
        ? iioException
        : new IIOException(e.getMessage(), e);
  }

  int getIndex() {
    return index;
  }

  ImageInfo getInfo() {
    return decoder.info();
  }

  /** Returns a message for each color signal that {@link #getTypes} ignored. */
  List<String> getWarnings() {
    return warnings;
  }

  ImageTypes getTypes() throws IIOException {
    if (types == null) {
      try {
        types = ImageTypes.of(getInfo().layout(), decoder.palette(), decoder.metadata(), warnings);
      } catch (IOException e) {
        throw toIioException(e);
      }
    }
    return types;
  }

  TileGrid getTileGrid() throws IIOException {
    try {
      return decoder.tiles();
    } catch (IOException e) {
      throw toIioException(e);
    }
  }

  SpdiImageMetadata readMetadata() throws IIOException {
    try {
      ImageInfo info = getInfo();
      EditableMetadata editable =
          new EditableMetadata(decoder.metadata(), info.mode(), info.preview() != null);
      return new SpdiImageMetadata(editable, info.layout(), decoder.palette(), info);
    } catch (IOException e) {
      throw toIioException(e);
    } catch (OutOfMemoryError e) {
      throw toIioException(Limits.convertOutOfMemory("reading the metadata", e));
    }
  }

  ReadDestination createDestination(ImageReadParam param) throws IIOException {
    try {
      return ReadDestination.of(decoder, getTypes(), param);
    } catch (IOException e) {
      throw toIioException(e);
    }
  }

  /** Returns parameters that select the same samples and store them unconverted in a new image. */
  ImageReadParam createRasterParam(ImageReadParam requested) throws IIOException {
    ImageReadParam param = new SpdiImageReadParam();
    param.setSourceRegion(requested.getSourceRegion());
    param.setSourceRenderSize(requested.getSourceRenderSize());
    param.setSourceSubsampling(
        requested.getSourceXSubsampling(),
        requested.getSourceYSubsampling(),
        requested.getSubsamplingXOffset(),
        requested.getSubsamplingYOffset());
    int[] bands = requested.getSourceBands();
    param.setSourceBands(bands);
    param.setDestinationType(
        bands == null ? getTypes().getRawType() : getTypes().getRawBandsType(bands.length));
    return param;
  }

  void decodeInto(ReadDestination destination, @Nullable Dimension renderSize) throws IIOException {
    try {
      if (renderSize == null) {
        decoder.decode(destination.sourceRegion(), destination.sink());
      } else {
        decoder.render(
            renderSize.width, renderSize.height, destination.sourceRegion(), destination.sink());
      }
    } catch (IOException e) {
      throw toIioException(e);
    }
  }

  SampleLayout getThumbnailLayout(int thumbnailIndex) {
    SampleLayout preview = getInfo().preview();
    if (preview == null || thumbnailIndex != 0) {
      throw new IndexOutOfBoundsException(
          "thumbnailIndex must be >= 0 and < "
              + (preview == null ? 0 : 1)
              + ", got "
              + thumbnailIndex);
    }
    return preview;
  }

  BufferedImage readPreview(SampleLayout layout) throws IIOException {
    try {
      Picture picture = decoder.decodePreview();
      return ImageTypes.of(layout, null, decoder.metadata(), new ArrayList<>()).toImage(picture);
    } catch (IOException e) {
      throw toIioException(e);
    }
  }
}
