package org.spdi.codec.internal.encode;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.container.CodingMode;
import org.spdi.codec.internal.container.SampleFormat;
import org.spdi.codec.internal.container.Section;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.mapping.SampleMapping;
import org.spdi.codec.internal.pixel.PlaneProperties;
import org.spdi.codec.internal.pixel.PlaneView;
import org.spdi.codec.internal.pixel.Resampler;
import org.spdi.codec.internal.section.MappingSection;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

/** Creates and reads the small image of atoms that may go in front of a picture. */
final class PreviewEncoder {
  private static final int MAX_SIDE = 192;
  private static final int PIXELS_PER_BYTE = 600;
  private static final int MIN_BYTES = 100;
  private static final int MAX_BYTES = 1200;

  /** A preview takes at most the image's byte budget divided by this. */
  private static final int BUDGET_DIVISOR = 8;

  private final SampleLayout sourceLayout;
  private final MappedEncoder mappedEncoder;
  private final EncoderSettings settings;
  private final TaskContext task;
  private @Nullable Picture reducedPicture;
  private @Nullable Section section;
  private long sectionBudget;

  /** Takes the layout and the encoder of a gray or RGB image, whose mapping the preview shares. */
  PreviewEncoder(
      SampleLayout sourceLayout,
      MappedEncoder mappedEncoder,
      EncoderSettings settings,
      TaskContext task) {
    this.task = task;
    this.sourceLayout = sourceLayout;
    this.mappedEncoder = mappedEncoder;
    this.settings = settings;
  }

  /** Adds a preview that suits the whole image's budget; for a budget of 0, the smallest one. */
  ImageCandidate addPreview(ImageCandidate candidate, long maxBytes) throws IOException {
    if (!settings.preview()) {
      return candidate;
    }
    long defaultBytes = sourceLayout.bounds().pixels() / PIXELS_PER_BYTE;
    defaultBytes = Math.max(MIN_BYTES, Math.min(defaultBytes, MAX_BYTES));
    long bytes = Math.max(1, Math.min(defaultBytes, maxBytes / BUDGET_DIVISOR));
    if (section == null || bytes != sectionBudget) {
      section = encodePreview(bytes);
      sectionBudget = bytes;
    }
    return candidate.withSection(section);
  }

  private Section encodePreview(long bytes) throws IOException {
    if (reducedPicture == null) {
      SampleLayout layout = sourceLayout.within(MAX_SIDE);
      reducedPicture = new Picture(layout);
      Resampler.resampleSource(
          mappedEncoder.getMappedSource(),
          layout.width(),
          layout.height(),
          layout.bounds(),
          reducedPicture);
    }
    EncoderSettings previewSettings =
        new EncoderSettings(
            CodingMode.ATOMS,
            settings.quality(),
            settings.effort(),
            settings.tune(),
            bytes,
            false,
            ModelResolver.BUNDLED);
    SampleMapping mapping = mappedEncoder.getMapping();
    // Equal coded planes are not gray if their curves differ.
    boolean allowGrayAsRgb = mapping == null || mapping.curves().size() == 1;
    SampleFormat format =
        LossyEncoder.selectSampleFormat(
            reducedPicture.layout(), PlaneProperties.analyzeSource(reducedPicture), allowGrayAsRgb);
    ImageCandidate candidate =
        new ImageCandidate(
            format,
            mapping == null ? List.of() : List.of(MappingSection.createSection(mapping, null)));
    ImageCandidate image =
        new LossyEncoder(
                PlaneView.of(reducedPicture, format.getCodedLayout()),
                candidate,
                CodingMode.ATOMS,
                this,
                previewSettings)
            .encodeLayers(task.createSilentSubtask());
    byte[] sectionHeader = image.sampleFormat().writeTo(new FieldWriter()).toBytes();
    return new Section(
        SectionType.PREVIEW.getCode(), sectionHeader, List.of(image.toContainer().toByteArray()));
  }
}
