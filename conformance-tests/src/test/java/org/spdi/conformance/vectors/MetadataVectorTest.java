package org.spdi.conformance.vectors;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.spdi.codec.Metadata;

class MetadataVectorTest {
  static Set<String> getNames() {
    return MetadataVectors.BY_NAME.keySet();
  }

  @ParameterizedTest
  @MethodSource("getNames")
  void parsesStoredMetadata(String name) throws IOException {
    Metadata expected = MetadataVectors.BY_NAME.get(name);
    byte[] file = Files.readAllBytes(Vectors.DIRECTORY.resolve("valid/" + name + ".spdi"));
    Metadata actual = Vectors.openImage(file, 0).metadata();
    assertEquals(expected.cicp(), actual.cicp());
    assertEquals(expected.gamma(), actual.gamma());
    assertEquals(expected.pngChunks(), actual.pngChunks());
    assertArrayEquals(expected.iptc(), actual.iptc());
    assertArrayEquals(expected.extendedXmp(), actual.extendedXmp());
  }
}
