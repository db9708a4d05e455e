package org.spdi.codec.internal.encode;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.container.CodingMode;
import org.spdi.codec.internal.container.ContainerWriter;
import org.spdi.codec.internal.container.LayerDescriptor;
import org.spdi.codec.internal.container.SampleFormat;
import org.spdi.codec.internal.container.Section;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.dictionary.UserDictionary;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.picture.FormatException;

/**
 * The sections of an image so far. Adding one returns a new candidate, so that alternatives can be
 * compared.
 */
public record ImageCandidate(SampleFormat sampleFormat, List<Section> sections) {
  public ImageCandidate withSection(Section section) {
    List<Section> extended = new ArrayList<>(sections);
    extended.add(section);
    return new ImageCandidate(sampleFormat, extended);
  }

  ImageCandidate withSection(SectionType type, LayerDescriptor descriptor, List<byte[]> tiles) {
    return withSection(new Section(type.getCode(), descriptor.toBytes(), tiles));
  }

  public ImageCandidate withSection(SectionType type, LosslessStream stream) {
    return withSection(type, LayerDescriptor.ofLossless(stream.header(), false), stream.tiles());
  }

  /** Adds a copy of a user's dictionary, unless one is there. */
  ImageCandidate withSection(UserDictionary dictionary) {
    return findSection(SectionType.DICTIONARY) != null
        ? this
        : withSection(Section.ofChunk(SectionType.DICTIONARY, dictionary.toBytes()));
  }

  /** Returns the file size of the current sections. */
  public long getLength() throws FormatException {
    return new ContainerWriter(sampleFormat, sections).getLength();
  }

  /** Returns the bytes in the chunks of a section, or 0 without it. */
  long sumChunkBytes(SectionType type) {
    Section section = findSection(type);
    return section == null ? 0 : section.sumChunkBytes();
  }

  /** Returns the container, with the sections in their stored order. */
  public ContainerWriter toContainer() throws FormatException {
    List<Section> ordered = new ArrayList<>();
    for (SectionType type : SectionType.values()) {
      Section section = findSection(type);
      if (section != null) {
        ordered.add(section);
      }
    }
    return new ContainerWriter(sampleFormat, ordered);
  }

  public CodingMode getCodingMode() throws FormatException {
    byte[] colorHeader = Objects.requireNonNull(findSection(SectionType.COLOUR)).header();
    return CodingMode.of(
        LayerDescriptor.parse(colorHeader), findSection(SectionType.REGIONS) != null);
  }

  private @Nullable Section findSection(SectionType type) {
    for (Section section : sections) {
      if (section.code() == type.getCode()) {
        return section;
      }
    }
    return null;
  }
}
