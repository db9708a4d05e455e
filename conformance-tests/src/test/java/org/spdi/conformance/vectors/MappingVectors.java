package org.spdi.conformance.vectors;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Metadata;
import org.spdi.codec.Mode;
import org.spdi.codec.SpdiEncoder;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.container.Section;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/** Creates the vectors of the mapping section. */
final class MappingVectors {
  private MappingVectors() {}

  static Map<String, byte[]> createValidFiles(VectorPictures pictures) throws IOException {
    Metadata linear = Metadata.NONE.withCicp(new Metadata.Cicp(1, 8));
    EncodeOptions transform = new EncodeOptions().mode(Mode.TRANSFORM);
    EncodeOptions atoms = new EncodeOptions().mode(Mode.ATOMS);
    return Map.of(
        "mapping-linear-8-bits",
        SpdiEncoder.encode(pictures.createRgba(32, 24), null, linear, transform).toByteArray(),
        "mapping-outliers-over-atoms",
        SpdiEncoder.encode(createNarrowImage(pictures, Colours.GREY), atoms).toByteArray(),
        "mapping-plane-offsets-outliers-and-preview",
        SpdiEncoder.encode(createNarrowImage(pictures, Colours.RGB), transform.preview(true))
            .toByteArray(),
        "mapping-constant-segment-over-exact",
        createFile(Colours.GREY, List.of(), 1, 3, 10, 0, 200, 45, 0));
  }

  static Map<String, byte[]> createInvalidFiles() throws IOException {
    List<byte[]> twoChunks = List.of(new byte[1], new byte[1]);
    return Map.of(
        "mapping-curve-count", createFile(Colours.RGB, List.of(), 2, 1, 0, 9, 1, 0, 9, 0),
        "mapping-no-segments", createFile(Colours.GREY, List.of(), 1, 0, 0, 0),
        "mapping-too-many-segments", createFile(Colours.GREY, List.of(), 1, 4097, 0, 0),
        "mapping-knot-too-large", createFile(Colours.GREY, List.of(), 1, 1, 200, 56, 0),
        "mapping-truncated-head", createFile(Colours.GREY, List.of(), 1, 2, 0, 9),
        "mapping-outlier-tile-count", createFile(Colours.GREY, twoChunks, 1, 1, 0, 9, 0),
        "mapping-of-cmyk", createFile(Colours.CMYK, List.of(), 1, 1, 0, 9, 0));
  }

  private static Picture createNarrowImage(VectorPictures pictures, Colours colors)
      throws IOException {
    Picture image = pictures.cropCenter(new SampleLayout(40, 32, colors, 16, false));
    for (int plane = 0; plane < colors.planes(); plane++) {
      for (int i = 0; i < 40 * 32; i++) {
        image.set(
            plane, i % 40, i / 40, 9000 * (plane + 1) + image.get(plane, i % 40, i / 40) / 16);
      }
    }
    image.set(0, 0, 0, 0);
    image.set(0, 20, 9, 65535);
    image.set(colors.planes() - 1, 39, 31, 60000);
    return image;
  }

  /** Returns a lossless ramp of all 8-bit samples, under a mapping section with these fields. */
  private static byte[] createFile(Colours colors, List<byte[]> chunks, int... fields)
      throws IOException {
    Picture ramp = new Picture(new SampleLayout(16, 16, colors, 8, false));
    for (int i = 0; i < 256; i++) {
      ramp.set(0, i % 16, i / 16, i);
    }
    byte[] file = SpdiEncoder.encode(ramp, new EncodeOptions().mode(Mode.LOSSLESS)).toByteArray();
    FieldWriter header = new FieldWriter();
    for (int field : fields) {
      header.writeVarint(field);
    }
    return ContainerAssembler.createFile(
        ramp.layout(),
        ContainerAssembler.extractSection(file, SectionType.COLOUR),
        new Section(SectionType.MAPPING.getCode(), header.toBytes(), chunks));
  }
}
