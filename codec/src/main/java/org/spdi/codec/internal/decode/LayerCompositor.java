package org.spdi.codec.internal.decode;

import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.container.LayerSet;
import org.spdi.codec.internal.container.LayerSet.CodedLayer;
import org.spdi.codec.internal.container.PaletteSection;
import org.spdi.codec.internal.container.SampleFormat;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.mapping.OutlierLayer;
import org.spdi.codec.internal.mapping.SampleMapping;
import org.spdi.codec.internal.pixel.ConcealmentImage;
import org.spdi.codec.internal.pixel.Resampler;
import org.spdi.codec.internal.pixel.SampleSinks;
import org.spdi.codec.internal.pixel.StripDecoder;
import org.spdi.codec.internal.section.MappingSection;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TruncatedDataException;

/** One read: composites an image's layers into a region of a rendering of some size. */
final class LayerCompositor {
  /** The fractions of the remaining progress that alpha and outliers take. */
  private static final float ALPHA_FRACTION = 0.2f;

  private static final float OUTLIER_FRACTION = 0.1f;

  private final ImageDecoder image;
  private final LayerSet layers;
  private final DecoderSettings settings;
  private final SampleLayout codedLayout;
  private final @Nullable MappingSection mapping;
  private final @Nullable CodedLayer outliers;
  private final char[][] mappingTables;
  private final int width;
  private final int height;
  private final IdentityHashMap<CodedLayer, LayerDecoder> decoders = new IdentityHashMap<>();
  private @Nullable ConcealmentImage concealment;

  LayerCompositor(ImageDecoder image, int width, int height) {
    this.image = image;
    this.width = width;
    this.height = height;
    layers = image.getLayerSet();
    settings = image.getSettings();
    codedLayout = image.getContainer().getSampleFormat().getCodedLayout();
    mapping = image.getMapping();
    outliers = image.getOutliers();
    mappingTables =
        mapping == null
            ? new char[0][]
            : mapping.mapping().createDecodingTables(codedLayout.colours().planes());
  }

  void compositeRegion(Region region, SampleSink target) throws IOException {
    TaskContext task = new TaskContext(settings.threads(), settings.listener());
    SampleFormat format = image.getContainer().getSampleFormat();
    if (format.implicitAlpha()) {
      SampleSinks.fillRegion(
          target, region, format.layout().planes() - 1, 1, format.layout().maxSample());
    }
    SampleSink sink = format.grayAsRgb() ? SampleSinks.expandGrayToRgb(target) : target;
    if (getDecoder(layers.color()).isScalable() && (outliers == null || isCodedSize())) {
      renderPasses(region, sink, task);
    } else {
      decodeAndResample(region, sink, task);
    }
    task.reportComplete();
  }

  /** Renders a scalable color layer directly at the requested size. */
  private void renderPasses(Region region, SampleSink sink, TaskContext task) throws IOException {
    int passCount = getDecoder(layers.color()).getPassCount();
    int firstPass = settings.listener().wantsPasses() ? 0 : passCount - 1;
    for (int pass = firstPass; pass < passCount; pass++) {
      notifyPassStarted(pass);
      if (pass == firstPass) {
        renderAlpha(region, sink, task);
      }
      RenderRequest request = new RenderRequest(pass, width, height, region);
      renderLayer(layers.color(), request, sink, task.createWorkers(1f / (passCount - pass)));
      if (outliers != null) {
        decodeLayer(outliers, region, sink, task.createWorkers(OUTLIER_FRACTION));
      }
      notifyPassComplete(pass);
    }
  }

  private void renderAlpha(Region region, SampleSink sink, TaskContext task) throws IOException {
    CodedLayer alpha = layers.alpha();
    if (alpha == null) {
      return;
    }
    LayerDecoder decoder = getDecoder(alpha);
    if (decoder.isScalable() || isCodedSize()) {
      RenderRequest request = new RenderRequest(decoder.getPassCount() - 1, width, height, region);
      renderLayer(alpha, request, sink, task.createWorkers(ALPHA_FRACTION));
      return;
    }
    StripDecoder.RegionDecoder strips =
        (strip, stripSink, fraction) ->
            decodeLayer(
                alpha,
                strip,
                SampleSinks.withOffset(stripSink, 0, 0, -alpha.firstPlane()),
                task.createWorkers(ALPHA_FRACTION * fraction));
    resampleStrips(
        alpha,
        alpha.layout(),
        strips,
        region,
        SampleSinks.withOffset(sink, 0, 0, alpha.firstPlane()));
  }

  /** Decodes all layers at the coded size, after a pass of the preview if that is requested. */
  private void decodeAndResample(Region region, SampleSink sink, TaskContext task)
      throws IOException {
    int pass = 0;
    if (layers.preview() != null && settings.listener().wantsPasses()) {
      notifyPassStarted(pass);
      getConcealment().renderRegion(width, height, region, sink);
      notifyPassComplete(pass++);
    }
    notifyPassStarted(pass);
    if (isCodedSize()) {
      decodeAllLayers(region, sink, task);
    } else {
      StripDecoder.RegionDecoder strips =
          (strip, stripSink, fraction) ->
              decodeAllLayers(strip, stripSink, task.createSubtask(fraction));
      resampleStrips(
          outliers != null ? outliers : layers.color(), codedLayout, strips, region, sink);
    }
    notifyPassComplete(pass);
  }

  /** Resamples strips that are aligned to the tiles of {@code tiledLayer}. */
  private void resampleStrips(
      CodedLayer tiledLayer,
      SampleLayout layout,
      StripDecoder.RegionDecoder strips,
      Region region,
      SampleSink sink)
      throws IOException {
    Resampler resampler = new Resampler(layout, width, height, region);
    Region sourceRegion = resampler.getSourceRegion();
    Limits.checkLimit(sourceRegion.pixels(), settings.maxPixels(), "pixels");
    int tileHeight = getDecoder(tiledLayer).getTiles().tileHeight();
    resampler.resampleRows(new StripDecoder(strips, layout, tileHeight, sourceRegion), sink);
  }

  private void decodeAllLayers(Region region, SampleSink sink, TaskContext task)
      throws IOException {
    CodedLayer alpha = layers.alpha();
    CodedLayer overlay = layers.regions();
    if (alpha != null) {
      decodeLayer(alpha, region, sink, task.createWorkers(ALPHA_FRACTION));
    }
    decodeLayer(layers.color(), region, sink, task.createWorkers(overlay == null ? 1 : 0.5f));
    if (overlay != null) {
      decodeLayer(overlay, region, sink, task.createWorkers(1));
    }
    if (outliers != null) {
      decodeLayer(outliers, region, sink, task.createWorkers(1));
    }
  }

  /** Decodes the last pass of a layer at the coded size. */
  private void decodeLayer(CodedLayer layer, Region region, SampleSink sink, Workers workers)
      throws IOException {
    int lastPass = getDecoder(layer).getPassCount() - 1;
    renderLayer(
        layer,
        new RenderRequest(lastPass, codedLayout.width(), codedLayout.height(), region),
        sink,
        workers);
  }

  /** Writes a layer's planes, and conceals its missing tiles unless another layer lies beneath. */
  private void renderLayer(
      CodedLayer layer, RenderRequest request, SampleSink sink, Workers workers)
      throws IOException {
    int firstPlane = layer.firstPlane();
    SampleSink layerSink =
        firstPlane == 0
            ? applyMapping(layer, sink)
            : SampleSinks.withOffset(sink, 0, 0, firstPlane);
    List<Region> missingRegions = getDecoder(layer).decodeRegion(request, layerSink, workers);
    SectionType type = layer.section().getType();
    if (type == SectionType.REGIONS || type == SectionType.MAPPING) {
      return;
    }
    for (Region missing : missingRegions) {
      workers.checkAborted();
      SampleSink planes =
          SampleSinks.selectPlanes(sink, firstPlane, firstPlane + layer.layout().planes());
      getConcealment().renderRegion(request.width(), request.height(), missing, planes);
    }
  }

  /** Returns the sink that takes a layer's coded color samples. */
  private SampleSink applyMapping(CodedLayer layer, SampleSink sink) {
    if (mapping == null) {
      return sink;
    }
    return layer.section().getType() == SectionType.MAPPING
        ? OutlierLayer.skipMaskedPixels(mapping.mapping(), sink)
        : SampleMapping.mapSink(mappingTables, sink);
  }

  private LayerDecoder getDecoder(CodedLayer layer) throws IOException {
    LayerDecoder decoder = decoders.get(layer);
    if (decoder == null) {
      decoder = image.createLayerDecoder(layer);
      decoders.put(layer, decoder);
    }
    return decoder;
  }

  private ConcealmentImage getConcealment() throws IOException {
    if (concealment == null) {
      Picture preview = null;
      try {
        if (layers.preview() != null) {
          // Atoms enlarge more smoothly than pixels do.
          preview = image.renderPreview(codedLayout.within(LayerSet.MAX_PREVIEW_SIDE / 2));
        }
      } catch (CorruptDataException | TruncatedDataException e) {
        if (!settings.allowPartial()) {
          throw e;
        }
        settings.listener().warning(e.getMessage() + ", so there is no preview");
      }
      concealment =
          new ConcealmentImage(
              preview, codedLayout, PaletteSection.readPalette(image.getContainer()));
    }
    return concealment;
  }

  private boolean isCodedSize() {
    return width == codedLayout.width() && height == codedLayout.height();
  }

  private void notifyPassStarted(int pass) {
    if (settings.listener().wantsPasses()) {
      settings.listener().passStarted(pass);
    }
  }

  private void notifyPassComplete(int pass) {
    if (settings.listener().wantsPasses()) {
      settings.listener().passComplete(pass);
    }
  }
}
