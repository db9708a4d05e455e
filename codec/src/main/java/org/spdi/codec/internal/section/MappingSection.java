package org.spdi.codec.internal.section;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerDescriptor;
import org.spdi.codec.internal.container.LayerSet.CodedLayer;
import org.spdi.codec.internal.container.Section;
import org.spdi.codec.internal.container.SectionEntry;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.internal.mapping.SampleMapping;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/**
 * The contents of a mapping section.
 *
 * @param outliers the outlier layer, or null if the section has no chunks
 */
public record MappingSection(SampleMapping mapping, @Nullable CodedLayer outliers) {
  /** Returns the image's mapping section, or null if it has none. */
  public static @Nullable MappingSection readSection(ContainerReader image) throws FormatException {
    SectionEntry section = image.findSection(SectionType.MAPPING);
    if (section == null) {
      return null;
    }
    SampleLayout coded = image.getSampleFormat().getCodedLayout();
    if (coded.colours() != Colours.GREY && coded.colours() != Colours.RGB) {
      throw new CorruptDataException(
          "a mapping section requires gray or RGB samples, got " + coded.colours());
    }
    FieldReader fields = new FieldReader(section.header(), "the mapping section");
    SampleMapping mapping = SampleMapping.read(fields, coded);
    LayerDescriptor descriptor = LayerDescriptor.ofLossless(fields.readLengthPrefixed(), false);
    CodedLayer outliers =
        new CodedLayer(section, descriptor, coded.withPlanes(coded.colours(), false), 0);
    return new MappingSection(mapping, section.chunkLengths().length == 0 ? null : outliers);
  }

  /** Returns the section of a mapping and its outlier layer, if any. */
  public static Section createSection(SampleMapping mapping, @Nullable LosslessStream outliers) {
    FieldWriter fields = mapping.write(new FieldWriter());
    return new Section(
        SectionType.MAPPING.getCode(),
        fields.writeLengthPrefixed(outliers == null ? new byte[0] : outliers.header()).toBytes(),
        outliers == null ? List.of() : outliers.tiles());
  }
}
