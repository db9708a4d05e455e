package org.spdi.codec.internal.encode;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.internal.container.CodingMode;
import org.spdi.codec.internal.container.LayerDescriptor;
import org.spdi.codec.internal.container.PaletteSection;
import org.spdi.codec.internal.container.SampleFormat;
import org.spdi.codec.internal.container.Section;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.encode.segmentation.ContentClassifier;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.internal.lossless.search.LosslessEncoder;
import org.spdi.codec.internal.pixel.ClearedTransparentSource;
import org.spdi.codec.internal.pixel.DirectColorSource;
import org.spdi.codec.internal.pixel.PlaneProperties;
import org.spdi.codec.internal.pixel.PlaneView;
import org.spdi.codec.internal.section.MetadataSections;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSource;

/** The mode decision: selects lossless or lossy coding, within the byte budget. */
public final class ImageEncoder {
  private static final long UNLIMITED = Long.MAX_VALUE;

  /**
   * A scan or drawing of up to this bit depth gains nothing from a lossy layer, which is far
   * slower.
   */
  private static final int MAX_ALWAYS_LOSSLESS_DEPTH = 2;

  /** From this many pixels per byte, atoms give a better picture than transform coding. */
  private static final int PIXELS_PER_ATOMS_BYTE = 500;

  /** Above this budget, matching pursuit takes too long. */
  static final int MAX_ATOMS_BYTES = 4000;

  private final SampleSource source;

  /** The same picture as gray or RGB. */
  private final SampleSource directColorSource;

  private final @Nullable Palette palette;
  private final EncoderSettings settings;
  private final TaskContext rootTask;
  private final List<Section> metadataSections;
  private final boolean cmykWithProfile;
  private final PlaneProperties properties;
  private final MappedEncoder mappedEncoder;
  private final PreviewEncoder previewEncoder;

  /** {@code rootTask} is the task of the whole call. */
  public ImageEncoder(
      SampleSource source,
      @Nullable Palette palette,
      Metadata metadata,
      EncoderSettings settings,
      TaskContext rootTask)
      throws IOException {
    this.source = source;
    this.rootTask = rootTask;
    this.palette = palette;
    this.settings = settings;
    this.metadataSections = MetadataSections.createSections(metadata);
    cmykWithProfile = source.layout().colours() == Colours.CMYK && metadata.icc() != null;
    properties = PlaneProperties.analyzeSource(source);
    directColorSource = DirectColorSource.of(source, palette);
    mappedEncoder = new MappedEncoder(directColorSource, metadata);
    previewEncoder =
        new PreviewEncoder(directColorSource.layout(), mappedEncoder, settings, rootTask);
  }

  /** Returns the image, which exceeds the byte budget only if no smaller one is possible. */
  public ImageCandidate encodeImage() throws IOException {
    CodingMode mode = settings.mode();
    if (settings.isLossless() || (cmykWithProfile && mode == null)) {
      return Objects.requireNonNull(encodeLossless(UNLIMITED, rootTask));
    } else if (cmykWithProfile) {
      throw new IOException(
          "CMYK with an ICC profile can only be kept exactly: convert it to RGB for a lossy mode");
    } else if (mode != null) {
      return encodeLossy(mode, rootTask);
    }
    return settings.maxBytes() == 0
        ? encodeAuto(rootTask)
        : encodeAutoWithinBudget(settings.maxBytes(), rootTask);
  }

  private ImageCandidate encodeAuto(TaskContext task) throws IOException {
    if (source.layout().planes() == 1 && source.layout().depth() <= MAX_ALWAYS_LOSSLESS_DEPTH) {
      return Objects.requireNonNull(encodeLossless(UNLIMITED, task));
    }
    ContentClassifier classifier = ContentClassifier.analyzeRows(mappedEncoder.getMappedSource());
    if (palette != null && !classifier.hasGraphics()) {
      return encodeIndexedPhotograph(classifier, task);
    }
    ImageCandidate lossy =
        encodeLossy(
            classifier.hasGraphics() ? CodingMode.MIXED : CodingMode.TRANSFORM,
            task.createSubtask(0.9f));
    return selectSmallerCandidate(lossy, classifier, task);
  }

  /** A coarse dither is slow and costly in transform coding, so its indices are tried first. */
  private ImageCandidate encodeIndexedPhotograph(ContentClassifier classifier, TaskContext task)
      throws IOException {
    long estimatedBytes =
        countMetadataBytes()
            + TransformSectionEncoder.estimateBytes(mappedEncoder.getMappedSource(), settings);
    ImageCandidate lossless = encodeLossless(estimatedBytes, task.createSubtask(0.2f));
    if (lossless != null) {
      return lossless;
    }
    ImageCandidate lossy = encodeLossy(CodingMode.TRANSFORM, task.createSubtask(0.9f));
    return lossy.getLength() <= estimatedBytes
        ? lossy
        : selectSmallerCandidate(lossy, classifier, task);
  }

  private ImageCandidate encodeAutoWithinBudget(long maxBytes, TaskContext task)
      throws IOException {
    ContentClassifier classifier = ContentClassifier.analyzeRows(mappedEncoder.getMappedSource());
    ImageCandidate lossless =
        mayLosslessBeSmaller(classifier, maxBytes)
            ? encodeLossless(maxBytes, task.createSubtask(0.1f))
            : null;
    if (lossless != null) {
      return lossless;
    }
    CodingMode transformMode = classifier.hasGraphics() ? CodingMode.MIXED : CodingMode.TRANSFORM;
    long remainingBytes = maxBytes - countMetadataBytes();
    long maxAtomsBytes =
        Math.min(source.layout().bounds().pixels() / PIXELS_PER_ATOMS_BYTE, MAX_ATOMS_BYTES);
    boolean atomsFirst = remainingBytes <= maxAtomsBytes && !settings.preview();
    ImageCandidate first =
        encodeLossy(atomsFirst ? CodingMode.ATOMS : transformMode, task.createSubtask(0.9f));
    if (first.getLength() <= maxBytes) {
      return first;
    }
    ImageCandidate second =
        encodeLossy(atomsFirst ? transformMode : CodingMode.ATOMS, task.createSubtask(0.9f));
    if (second.getLength() <= maxBytes) {
      return second;
    }
    return selectSmallerCandidate(
        second.getLength() < first.getLength() ? second : first, classifier, task);
  }

  private long countMetadataBytes() {
    long sum = 0;
    for (Section section : metadataSections) {
      sum += section.sumChunkBytes();
    }
    return sum;
  }

  private ImageCandidate selectSmallerCandidate(
      ImageCandidate lossy, ContentClassifier classifier, TaskContext task) throws IOException {
    // The classifier estimates only the color planes, so exclude the alpha section.
    long colorBytes = lossy.getLength() - lossy.sumChunkBytes(SectionType.ALPHA);
    ImageCandidate lossless =
        mayLosslessBeSmaller(classifier, colorBytes)
            ? encodeLossless(lossy.getLength(), task)
            : null;
    return lossless != null ? lossless : lossy;
  }

  private boolean mayLosslessBeSmaller(ContentClassifier classifier, long bytes) {
    return palette != null || classifier.mayLosslessBeSmaller(bytes);
  }

  /** Returns the image in a lossy mode, which is over the budget only if it has to be. */
  private ImageCandidate encodeLossy(CodingMode mode, TaskContext task) throws IOException {
    PlaneProperties directProperties =
        directColorSource.layout().equals(source.layout())
            ? properties
            : PlaneProperties.analyzeSource(directColorSource);
    SampleFormat format =
        LossyEncoder.selectSampleFormat(directColorSource.layout(), directProperties, true);
    return mappedEncoder.encodeMapped(
        new ImageCandidate(format, metadataSections),
        settings.maxBytes(),
        (coded, candidate, subtask) ->
            new LossyEncoder(coded, candidate, mode, previewEncoder, settings)
                .encodeLayers(subtask),
        task);
  }

  /** Returns the lossless image, or null if it would have more than {@code maxBytes} bytes. */
  private @Nullable ImageCandidate encodeLossless(long maxBytes, TaskContext task)
      throws IOException {
    SampleLayout layout = source.layout();
    boolean losslessRequested = settings.isLossless();
    boolean alpha = layout.alpha() && (losslessRequested || !properties.opaque());
    SampleFormat format =
        new SampleFormat(
            layout.withPlanes(layout.colours(), alpha),
            properties.grayAsRgb(),
            alpha && properties.opaque());
    List<Section> sections = new ArrayList<>(metadataSections);
    if (palette != null) {
      sections.add(PaletteSection.createSection(palette));
    }
    ImageCandidate candidate = new ImageCandidate(format, sections);
    SampleSource coded = PlaneView.of(source, format.getCodedLayout());
    boolean mayClear =
        properties.hasTransparentPixels()
            && !losslessRequested
            && ClearedTransparentSource.hasColorUnderTransparency(coded);
    ImageCandidate best =
        addLosslessSection(
            candidate, coded, false, maxBytes, task.createSubtask(mayClear ? 0.5f : 1));
    if (mayClear) {
      long maxClearedBytes = best == null ? maxBytes : best.getLength() - 1;
      ImageCandidate cleared =
          addLosslessSection(
              candidate, new ClearedTransparentSource(coded), true, maxClearedBytes, task);
      best = cleared != null ? cleared : best;
    }
    if (best == null) {
      return null;
    }
    long remainingBytes = settings.maxBytes() > 0 ? settings.maxBytes() : UNLIMITED;
    ImageCandidate complete = previewEncoder.addPreview(best, remainingBytes);
    complete =
        complete.getLength() > remainingBytes ? previewEncoder.addPreview(best, 0) : complete;
    return complete.getLength() <= maxBytes ? complete : null;
  }

  private @Nullable ImageCandidate addLosslessSection(
      ImageCandidate candidate,
      SampleSource coded,
      boolean approximate,
      long maxBytes,
      TaskContext task)
      throws IOException {
    LosslessStream stream =
        new LosslessEncoder(coded, settings.effort()).encodeWithin(maxBytes, task.createWorkers(1));
    if (stream == null) {
      return null;
    }
    ImageCandidate complete =
        candidate.withSection(
            SectionType.COLOUR,
            LayerDescriptor.ofLossless(stream.header(), approximate),
            stream.tiles());
    return complete.getLength() <= maxBytes ? complete : null;
  }
}
