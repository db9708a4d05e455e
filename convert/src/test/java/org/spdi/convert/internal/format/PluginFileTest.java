package org.spdi.convert.internal.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.convert.internal.format.FormatAssertions.assertRejected;
import static org.spdi.convert.internal.format.FormatAssertions.assertReported;
import static org.spdi.convert.internal.format.FormatAssertions.readSamples;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class PluginFileTest {
  // WBMP has no class of its own here, only the JDK's ImageIO reader.
  private static final String WBMP = "\0\0\3\1\240";

  @Test
  void readsFormatOfAnyImageIoReader() throws IOException {
    assertArrayEquals(new int[] {1, 0, 1}, readSamples(WBMP));
  }

  @Test
  void reportsThatMetadataIsNotRead() throws IOException {
    assertReported("metadata other than the color space", WBMP);
  }

  @Test
  void recognizesSuffixOfAnyImageIoReader() {
    assertTrue(Format.isImageName("a.WBMP"));
  }

  @Test
  void rejectsFloatingPointSamplesByName() {
    assertRejected("floating-point", "Pf\n1 1\n1.0\n\100\0\0\0");
  }
}
