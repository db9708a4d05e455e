package org.spdi.codec.internal.decode;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.atoms.AtomsDecoder;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerSet.CodedLayer;
import org.spdi.codec.internal.container.SectionEntry;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TileGrid;
import org.spdi.codec.picture.TruncatedDataException;

/** Connects the atoms layer to the container. Its one chunk is parsed at the first use. */
final class AtomsLayerDecoder implements LayerDecoder {
  /** One rendering tile at all pyramid levels. */
  private static final long WORKER_BYTES = 2 << 20;

  /** An atom takes at least a byte of the stream, and is parsed into an object. */
  private static final int HEAP_BYTES_PER_CODED_BYTE = 64;

  private final ContainerReader image;
  private final CodedLayer layer;
  private final DecoderSettings settings;
  private final ModelLoader models;
  private @Nullable AtomsDecoder decoder;

  AtomsLayerDecoder(
      ContainerReader image, CodedLayer layer, DecoderSettings settings, ModelLoader models)
      throws IOException {
    ContainerReader.requireChunkCount(layer.section(), 1);
    this.image = image;
    this.layer = layer;
    this.settings = settings;
    this.models = models;
  }

  @Override
  public TileGrid getTiles() {
    SampleLayout layout = layer.layout();
    return new TileGrid(layout.width(), layout.height(), layout.width(), layout.height());
  }

  @Override
  public boolean isScalable() {
    return true;
  }

  @Override
  public int getPassCount() throws IOException {
    return getDecoder().getPassCount();
  }

  @Override
  public long estimateCallBytes() {
    return (long) HEAP_BYTES_PER_CODED_BYTE * layer.section().chunkLengths()[0];
  }

  @Override
  public long estimateWorkerBytes() {
    return WORKER_BYTES;
  }

  @Override
  public List<Region> decodeRegion(RenderRequest request, SampleSink sink, Workers workers)
      throws IOException {
    getDecoder()
        .render(request.pass(), request.width(), request.height(), request.region(), sink, workers);
    return List.of();
  }

  private AtomsDecoder getDecoder() throws IOException {
    if (decoder == null) {
      decoder = parseStream();
    }
    return decoder;
  }

  /** In a partial read, a truncated stream gives its prefix, and a corrupt one no atoms. */
  private AtomsDecoder parseStream() throws IOException {
    SectionEntry section = layer.section();
    if (layer.descriptor().header().length > 0) {
      throw new CorruptDataException("the atoms layer has a header, but must have none");
    }
    byte[] bytes;
    try {
      bytes = image.readChunk(section, 0);
    } catch (CorruptDataException | TruncatedDataException e) {
      if (!settings.allowPartial()) {
        throw e;
      }
      bytes = image.isTruncated(section, 0) ? image.readChunkPrefix(section, 0) : new byte[0];
      settings.listener().warning(e.getMessage() + ", so the picture has less detail");
    }
    boolean complete = bytes.length == section.chunkLengths()[0];
    return new AtomsDecoder(
        models.loadAtomsModel(layer.descriptor()), layer.layout(), bytes, complete);
  }
}
