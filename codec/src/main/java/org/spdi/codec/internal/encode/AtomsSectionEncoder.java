package org.spdi.codec.internal.encode;

import java.io.IOException;
import java.util.List;
import org.spdi.codec.internal.atoms.search.AtomsEncoder;
import org.spdi.codec.internal.container.LayerType;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.encode.segmentation.TransparentFill;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.picture.SampleSource;

/** Adds a section of atoms to image candidates. The atoms encoder has its own rate control. */
final class AtomsSectionEncoder implements LossySectionEncoder {
  /** More than the layer's limit on atoms can take. */
  private static final int MAX_STREAM_BYTES = 1 << 24;

  private final SectionType type;
  private final SampleSource source;
  private final int effort;
  private final ModelResolver models;

  AtomsSectionEncoder(SectionType type, SampleSource source, int effort, ModelResolver models) {
    this.type = type;
    this.source = TransparentFill.fillTransparent(source);
    this.effort = effort;
    this.models = models;
  }

  @Override
  public ImageCandidate addAtQuality(ImageCandidate candidate, float quality, TaskContext task)
      throws IOException {
    return addStream(
        candidate, encodeStream(AtomsEncoder.computeByteBudget(quality, source.layout()), task));
  }

  @Override
  public ImageCandidate addWithinBudget(ImageCandidate candidate, long maxBytes, TaskContext task)
      throws IOException {
    long streamBytes =
        Math.min(maxBytes - addStream(candidate, new byte[0]).getLength(), MAX_STREAM_BYTES);
    // A longer stream needs a longer length field, and past a point more checksums.
    while (streamBytes > AtomsEncoder.MIN_BYTES
        && addStream(candidate, new byte[(int) streamBytes]).getLength() > maxBytes) {
      streamBytes--;
    }
    return addStream(
        candidate, encodeStream((int) Math.max(streamBytes, AtomsEncoder.MIN_BYTES), task));
  }

  private byte[] encodeStream(int maxBytes, TaskContext task) throws IOException {
    return new AtomsEncoder(models.getAtomsModel(), source, effort)
        .encode(maxBytes, task.createWorkers(1));
  }

  private ImageCandidate addStream(ImageCandidate candidate, byte[] stream) {
    return models.addLayerSection(candidate, type, LayerType.ATOMS, new byte[0], List.of(stream));
  }
}
