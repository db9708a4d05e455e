package org.spdi.codec.internal.decode;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerSet;
import org.spdi.codec.internal.container.LayerSet.CodedLayer;
import org.spdi.codec.internal.section.MappingSection;
import org.spdi.codec.internal.section.MetadataSections;
import org.spdi.codec.internal.task.MemoryBudget;
import org.spdi.codec.internal.task.MemoryBudget.Reservation;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TileGrid;
import org.spdi.codec.picture.TruncatedDataException;

/** An opened image: its container and layers, and the checks that precede a decode. */
public final class ImageDecoder {
  /** Filter rows, or the lossless layer's context tables. */
  private static final long TABLE_BYTES = 2 << 20;

  /** One row of tiles. A resampler buffers more only out of the free heap. */
  private static final int RESAMPLING_ROWS = 768;

  private final ContainerReader container;
  private DecoderSettings settings;
  private final LayerSet layerSet;
  private final @Nullable MappingSection mapping;
  private final ModelLoader models;

  /** Reads the header of the image at offset {@code start}. */
  public ImageDecoder(ByteSource source, long start, DecoderSettings settings) throws IOException {
    this.settings = settings;
    container = new ContainerReader(source, start, settings.allowPartial());
    layerSet = LayerSet.of(container);
    mapping = MappingSection.readSection(container);
    models = new ModelLoader(container);
    models.offerDictionary(settings.dictionary());
  }

  /** Replaces the settings for later calls. */
  public void setSettings(DecoderSettings newSettings) {
    settings = newSettings;
    models.offerDictionary(newSettings.dictionary());
  }

  public ContainerReader getContainer() {
    return container;
  }

  public LayerSet getLayerSet() {
    return layerSet;
  }

  /** Returns the layout that a decode writes. */
  public SampleLayout getLayout() {
    return container.getSampleFormat().layout();
  }

  public ModelLoader getModels() {
    return models;
  }

  public TileGrid getColorTiles() throws IOException {
    return createLayerDecoder(layerSet.color()).getTiles();
  }

  public Metadata readMetadata() throws IOException {
    return MetadataSections.readMetadata(container, settings.allowPartial(), settings.listener());
  }

  /** Rejects a read of {@code region} that exceeds {@code maxPixels} or the maximum heap. */
  public void checkRead(Region region, long destinationBytes) throws IOException {
    Limits.checkLimit(region.pixels(), settings.maxPixels(), "pixels");
    long scratchBytes =
        Math.min(getLayout().bounds().pixels(), 1 << 20) * getLayout().planes() * Float.BYTES;
    Limits.checkHeap(destinationBytes + scratchBytes, "the picture");
  }

  /** Checks a rendering, and blocks until the memory budget admits it. */
  public Reservation reserveRead(int width, int height, Region region, long destinationBytes)
      throws IOException {
    checkRead(region, destinationBytes);
    LayerDecoder color = createLayerDecoder(layerSet.color());
    long callBytes = destinationBytes + color.estimateCallBytes();
    SampleLayout layout = container.getSampleFormat().getCodedLayout();
    if (!color.isScalable() && (width != layout.width() || height != layout.height())) {
      long rowCount = Math.min(layout.height(), RESAMPLING_ROWS);
      callBytes += rowCount * layout.width() * layout.planes() * Character.BYTES;
    }
    // Sections are decoded in turn, so only the largest counts.
    long workerBytes = color.estimateWorkerBytes();
    for (CodedLayer layer : Arrays.asList(layerSet.alpha(), layerSet.regions(), getOutliers())) {
      if (layer != null) {
        workerBytes = Math.max(workerBytes, createLayerDecoder(layer).estimateWorkerBytes());
      }
    }
    return MemoryBudget.SHARED.reserve(callBytes, TABLE_BYTES + workerBytes, settings.listener());
  }

  /** Writes {@code region} of a rendering at {@code width} by {@code height} to {@code sink}. */
  public void renderRegion(int width, int height, Region region, SampleSink sink)
      throws IOException {
    checkRead(region, 0);
    if (container.isUnchecked()) {
      String message = "the image is truncated: it ends before its checksum";
      if (!settings.allowPartial()) {
        throw new TruncatedDataException(message);
      }
      settings.listener().warning(message + ", so the remaining data is unchecked");
    }
    try (Reservation unused = reserveRead(width, height, region, 0)) {
      new LayerCompositor(this, width, height).compositeRegion(region, sink);
    }
  }

  /** Renders the preview, which the image must have, at the size of {@code size}. */
  public Picture renderPreview(SampleLayout size) throws IOException {
    return PreviewDecoder.renderPreview(this, size);
  }

  DecoderSettings getSettings() {
    return settings;
  }

  @Nullable MappingSection getMapping() {
    return mapping;
  }

  @Nullable CodedLayer getOutliers() {
    return mapping == null ? null : mapping.outliers();
  }

  LayerDecoder createLayerDecoder(CodedLayer layer) throws IOException {
    return new LayerDecoderFactory(container, settings, models).createDecoder(layer);
  }
}
