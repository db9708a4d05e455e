package org.spdi.imageio;

import com.twelvemonkeys.imageio.ImageWriterBase;
import com.twelvemonkeys.imageio.util.IIOUtil;
import java.awt.image.RenderedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import javax.imageio.IIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.spi.ImageWriterSpi;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.EncodedImage;
import org.spdi.codec.Metadata;
import org.spdi.codec.Mode;
import org.spdi.codec.SpdiEncoder;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.work.Progress;
import org.spdi.imageio.metadata.EditableMetadata;
import org.spdi.imageio.raster.ColorModels;
import org.spdi.imageio.raster.ImageSource;
import org.spdi.imageio.raster.SampleRangeException;

/**
 * Writes any {@link RenderedImage} or raster as SPDI, alone or in a sequence. An image that fails
 * to encode, or is aborted, writes no bytes.
 */
public final class SpdiImageWriter extends ImageWriterBase {
  // Worker threads poll this; the inherited flag needs a lock that the caller may be holding.
  private volatile boolean aborted;

  private boolean inSequence;
  private int imageIndex;

  // The header flags whether another image follows, so output lags the sequence by one image.
  private @Nullable EncodedImage pendingImage;

  private SpdiImageWriter(ImageWriterSpi provider) {
    super(provider);
  }

  // With "new" in the provider, bytecode verification would load this class in every application.
  static ImageWriter createWriter(ImageWriterSpi provider) {
    return new SpdiImageWriter(provider);
  }

  @Override
  public SpdiImageWriteParam getDefaultWriteParam() {
    return new SpdiImageWriteParam(getLocale());
  }

  @Override
  public SpdiImageMetadata getDefaultImageMetadata(
      @Nullable ImageTypeSpecifier type, @Nullable ImageWriteParam param) {
    EncodeOptions options =
        SpdiImageWriteParam.toEncodeOptions(resolveParam(param), EditableMetadata.EMPTY);
    EditableMetadata editable =
        new EditableMetadata(
            Metadata.NONE,
            options.isLossless() ? Mode.LOSSLESS : options.mode(),
            options.preview());
    if (type == null || !ColorModels.isEncodable(type.getColorModel(), type.getSampleModel())) {
      return new SpdiImageMetadata(editable, null, null, null);
    }
    IIOImage probeImage = new IIOImage(type.createBufferedImage(1, 1), null, null);
    ImageSource probeSource =
        new ImageSource(probeImage, getDefaultWriteParam(), options.isLossless());
    return new SpdiImageMetadata(editable, probeSource.layout(), probeSource.getPalette(), null);
  }

  @Override
  public SpdiImageMetadata convertImageMetadata(
      IIOMetadata metadata, @Nullable ImageTypeSpecifier type, @Nullable ImageWriteParam param) {
    if (metadata == null) {
      throw new IllegalArgumentException("metadata must not be null");
    }
    if (metadata instanceof SpdiImageMetadata spdiMetadata) {
      return spdiMetadata;
    }
    SpdiImageMetadata converted = getDefaultImageMetadata(type, param);
    converted.setContents(
        SpdiImageMetadata.convertMetadata(metadata, false, new ArrayList<>()).getContents());
    return converted;
  }

  @Override
  public boolean canWriteRasters() {
    return true;
  }

  @Override
  public void write(
      @Nullable IIOMetadata streamMetadata, IIOImage image, @Nullable ImageWriteParam param)
      throws IOException {
    assertOutput();
    if (inSequence) {
      throw new IllegalStateException("a sequence is open; call endWriteSequence first");
    }
    imageIndex = 0;
    EncodedImage encoded = encodeImage(image, resolveParam(param));
    if (encoded != null) {
      writeEncodedImage(encoded, false);
      processImageComplete();
    }
  }

  @Override
  public boolean canWriteSequence() {
    return true;
  }

  @Override
  public void prepareWriteSequence(@Nullable IIOMetadata streamMetadata) {
    assertOutput();
    if (inSequence) {
      throw new IllegalStateException("a sequence is open; call endWriteSequence first");
    }
    inSequence = true;
    imageIndex = 0;
  }

  /** Adds an image. Its bytes are written when the next image is added or the sequence ends. */
  @Override
  public void writeToSequence(IIOImage image, @Nullable ImageWriteParam param) throws IOException {
    assertSequence();
    if (imageIndex == Limits.MAX_IMAGES) {
      throw new IIOException("the image count of a sequence must be <= " + Limits.MAX_IMAGES);
    }
    EncodedImage encoded = encodeImage(image, resolveParam(param));
    if (encoded != null) {
      writePendingImage(true);
      pendingImage = encoded;
      imageIndex++;
      processImageComplete();
    }
  }

  @Override
  public void endWriteSequence() throws IOException {
    assertSequence();
    inSequence = false;
    writePendingImage(false);
  }

  @Override
  public synchronized void abort() {
    super.abort();
    aborted = true;
  }

  /** Ends a sequence that the application left open, so that its last image is not lost. */
  @Override
  protected void resetMembers() {
    inSequence = false;
    try {
      writePendingImage(false);
    } catch (IOException e) {
      throw new IllegalStateException("writing the last image failed; call endWriteSequence", e);
    }
  }

  private @Nullable EncodedImage encodeImage(IIOImage image, ImageWriteParam param)
      throws IOException {
    try {
      return encodeUntilAborted(image, param);
    } catch (OutOfMemoryError e) {
      throw ImageDecoderAdapter.toIioException(Limits.convertOutOfMemory("writing the image", e));
    }
  }

  private @Nullable EncodedImage encodeUntilAborted(IIOImage image, ImageWriteParam param)
      throws IOException {
    if (image == null) {
      throw new IllegalArgumentException("image must not be null");
    }
    if (!ImageSource.isSupported(image)) {
      throw new IIOException(
          "image bands must be at most four color components and alpha, got "
              + ImageSource.getSampleModel(image).getNumBands()
              + " bands");
    }
    List<String> warnings = new ArrayList<>();
    SpdiImageMetadata metadata =
        image.getMetadata() == null
            ? null
            : SpdiImageMetadata.convertMetadata(
                image.getMetadata(), ImageSource.hasProfile(image), warnings);
    EncodeOptions options =
        SpdiImageWriteParam.toEncodeOptions(
            param, metadata == null ? EditableMetadata.EMPTY : metadata.getEditable());
    ImageSource source = new ImageSource(image, param, options.isLossless());
    Metadata contents =
        metadata == null
            ? source.withProfile(Metadata.NONE)
            : metadata.resolveContents(source, warnings);
    warnings.addAll(source.getWarnings());
    if (image.getNumThumbnails() > 0 && !options.preview()) {
      warnings.add("thumbnails are not stored; progressive mode generates one from the image");
    }

    aborted = false;
    clearAbortRequest();
    processImageStarted(imageIndex);
    for (String warning : warnings) {
      processWarningOccurred(imageIndex, warning);
    }
    WriteListenerAdapter listenerAdapter = new WriteListenerAdapter();
    try {
      listenerAdapter.reportAndCheckAbort(0);
      EncodedImage encoded =
          SpdiEncoder.encode(
              source, source.getPalette(), contents, options.progress(listenerAdapter));
      listenerAdapter.reportAndCheckAbort(1);
      return encoded;
    } catch (CancellationException e) {
      processWriteAborted();
      return null;
    } catch (IOException | SampleRangeException e) {
      throw new IIOException(e.getMessage(), e);
    }
  }

  private void writePendingImage(boolean hasNext) throws IOException {
    EncodedImage image = pendingImage;
    pendingImage = null;
    if (image != null) {
      writeEncodedImage(image, hasNext);
    }
  }

  // Flushes as the JPEG writer does: applications take the bytes without closing the stream.
  private void writeEncodedImage(EncodedImage image, boolean hasNext) throws IOException {
    try (OutputStream out = IIOUtil.createStreamAdapter(imageOutput)) {
      image.writeTo(out, hasNext);
    }
    imageOutput.flush();
  }

  private void assertSequence() {
    assertOutput();
    if (!inSequence) {
      throw new IllegalStateException("no sequence is open; call prepareWriteSequence first");
    }
  }

  private ImageWriteParam resolveParam(@Nullable ImageWriteParam param) {
    return param == null ? getDefaultWriteParam() : param;
  }

  private final class WriteListenerAdapter implements Progress {
    private float reportedFraction = -1;

    @Override
    public void advanced(float fraction) {
      if (fraction > reportedFraction) {
        reportedFraction = fraction;
        processImageProgress(100 * fraction);
      }
    }

    @Override
    public boolean aborted() {
      return aborted;
    }

    void reportAndCheckAbort(float fraction) {
      advanced(fraction);
      if (aborted) {
        throw new CancellationException();
      }
    }
  }
}
