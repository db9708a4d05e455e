package org.spdi.conformance.vectors;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.ContainerWriter;
import org.spdi.codec.internal.container.LayerDescriptor;
import org.spdi.codec.internal.container.SampleFormat;
import org.spdi.codec.internal.container.Section;
import org.spdi.codec.internal.container.SectionEntry;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.SampleLayout;

/** Extracts and assembles sections, to build files that the encoder never produces. */
final class ContainerAssembler {
  private ContainerAssembler() {}

  static Section extractSection(byte[] file, SectionType type) throws IOException {
    ContainerReader image = new ContainerReader(ByteSource.of(file), 0, false);
    SectionEntry entry = image.findSection(type);
    if (entry == null) {
      throw new IOException("the encoder wrote no " + type.getLabel() + " section");
    }
    List<byte[]> chunks = new ArrayList<>();
    for (int i = 0; i < entry.getChunkCount(); i++) {
      chunks.add(image.readChunk(entry, i));
    }
    return new Section(entry.code(), entry.header(), chunks);
  }

  static Section createLayerSection(
      SectionType type, LayerDescriptor descriptor, List<byte[]> tiles) {
    return new Section(type.getCode(), descriptor.toBytes(), tiles);
  }

  static ContainerWriter createImage(SampleLayout layout, Section... sections) throws IOException {
    return new ContainerWriter(new SampleFormat(layout, false, false), List.of(sections));
  }

  static byte[] createFile(List<ContainerWriter> images) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int i = 0; i < images.size(); i++) {
      images.get(i).writeTo(out, i + 1 < images.size());
    }
    return out.toByteArray();
  }

  static byte[] createFile(SampleLayout layout, Section... sections) throws IOException {
    return createFile(List.of(createImage(layout, sections)));
  }
}
