package org.spdi.codec.internal.container;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/**
 * The sections that make up an image's picture, checked against its samples and each other.
 *
 * @param preview the samples of the preview, or null without one
 */
public record LayerSet(
    CodedLayer color,
    @Nullable CodedLayer alpha,
    @Nullable CodedLayer regions,
    @Nullable SampleLayout preview) {
  /** The longest side of a preview. */
  public static final int MAX_PREVIEW_SIDE = 1 << 10;

  /**
   * A section that holds a run of the coded planes.
   *
   * @param layout the picture that its layer sees, which for alpha is a gray one
   * @param firstPlane the coded plane that the layer's first plane is
   */
  public record CodedLayer(
      SectionEntry section, LayerDescriptor descriptor, SampleLayout layout, int firstPlane) {}

  /** Reads the structure from an image's header. */
  public static LayerSet of(ContainerReader image) throws FormatException {
    SampleLayout coded = image.getSampleFormat().getCodedLayout();
    SampleLayout colors = coded.withPlanes(coded.colours(), false);
    SampleLayout gray = coded.withPlanes(Colours.GREY, false);
    CodedLayer alpha = findLayer(image, SectionType.ALPHA, gray, colors.planes());
    CodedLayer color = findLayer(image, SectionType.COLOUR, alpha == null ? coded : colors, 0);
    CodedLayer regions = findLayer(image, SectionType.REGIONS, colors, 0);
    if (color == null) {
      throw new CorruptDataException("the image has no colour section");
    }
    LayerType layer = color.descriptor().layer();
    boolean palette = coded.colours() == Colours.PALETTE;
    requireValid(alpha == null || coded.alpha(), "an alpha section, but no alpha to code");
    requireValid(
        palette == (image.findSection(SectionType.PALETTE) != null),
        palette ? "indices, but no palette section" : "a palette section, but no indices");
    if (layer != LayerType.LOSSLESS) {
      requireValid(
          !palette && coded.colours() != Colours.CMYK, "lossy planes that are not grey or RGB");
      requireValid(!color.layout().alpha(), "alpha, but no alpha section");
    }
    requireValid(
        regions == null
            || (layer == LayerType.TRANSFORM && regions.descriptor().layer() == LayerType.LOSSLESS),
        "regions that are not exact ones over transform codes");
    requireValid(
        alpha == null
            || !alpha.descriptor().needsUserDictionary()
            || (color.descriptor().needsUserDictionary()
                && alpha.descriptor().dictionaryHash() == color.descriptor().dictionaryHash()),
        "alpha that needs another dictionary than its colours");
    return new LayerSet(color, alpha, regions, readPreviewLayout(image));
  }

  public CodingMode getCodingMode() {
    return CodingMode.of(color.descriptor(), regions != null);
  }

  private static @Nullable CodedLayer findLayer(
      ContainerReader image, SectionType type, SampleLayout layout, int firstPlane)
      throws FormatException {
    SectionEntry section = image.findSection(type);
    return section == null
        ? null
        : new CodedLayer(section, LayerDescriptor.parse(section.header()), layout, firstPlane);
  }

  private static @Nullable SampleLayout readPreviewLayout(ContainerReader image)
      throws FormatException {
    SectionEntry section = image.findSection(SectionType.PREVIEW);
    if (section == null) {
      return null;
    }
    SampleLayout layout =
        SampleFormat.readFrom(new FieldReader(section.header(), "the preview")).layout();
    requireValid(
        Math.max(layout.width(), layout.height()) <= MAX_PREVIEW_SIDE
            && (layout.colours() == Colours.GREY || layout.colours() == Colours.RGB),
        "a preview that is too large, or not grey or RGB");
    return layout;
  }

  private static void requireValid(boolean condition, String description) throws FormatException {
    if (!condition) {
      throw new CorruptDataException("the image has " + description);
    }
  }
}
