package org.spdi.convert.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/** Reads test files, which are built as strings of one character for each byte. */
final class FormatAssertions {
  static final String LINEAR_PROFILE =
      toText(ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData());

  private FormatAssertions() {}

  static byte[] toBytes(String file) {
    return file.getBytes(ISO_8859_1);
  }

  static String toText(byte[] file) {
    return new String(file, ISO_8859_1);
  }

  static String encodeLittleEndian(int byteCount, long... values) {
    StringBuilder bytes = new StringBuilder();
    for (long value : values) {
      for (int i = 0; i < byteCount; i++) {
        bytes.append((char) ((value >> (8 * i)) & 255));
      }
    }
    return bytes.toString();
  }

  static Page createNoise(int width, int height) {
    Picture picture = new Picture(new SampleLayout(width, height, Colours.RGB, 8, false));
    Random random = new Random(1);
    for (int i = 0; i < 3 * width * height; i++) {
      picture.set(i % 3, i / 3 % width, i / 3 / width, random.nextInt(256));
    }
    return Page.of(picture);
  }

  static Document openFile(String file) throws IOException {
    return Format.openDocument("", toBytes(file), new DecodeOptions());
  }

  static Page readPage(String file) throws IOException {
    return openFile(file).readPage(0);
  }

  /** Returns the interleaved samples of the first page, with any palette expanded. */
  static int[] readSamples(String file) throws IOException {
    return getSamples(readPage(file));
  }

  static int[] getSamples(Page source) {
    Page page = PixelConversions.expandPalette(source);
    SampleLayout layout = page.layout();
    Picture picture = Picture.copyOf(page.samples(), layout.bounds());
    int planes = layout.planes();
    int[] samples = new int[planes * layout.width() * layout.height()];
    for (int i = 0; i < samples.length; i++) {
      samples[i] =
          picture.get(i % planes, i / planes % layout.width(), i / planes / layout.width());
    }
    return samples;
  }

  static void assertReported(String expected, String file) throws IOException {
    List<String> messages = readMessages(file);
    assertTrue(messages.toString().contains(expected), messages::toString);
  }

  static void assertNothingReported(String file) throws IOException {
    assertEquals(List.of(), readMessages(file));
  }

  static void assertRejected(String expected, String file) {
    String message = assertThrows(IOException.class, () -> readPage(file)).toString();
    assertTrue(message.contains(expected), message);
  }

  private static List<String> readMessages(String file) throws IOException {
    Document document = openFile(file);
    document.readPage(0);
    return document.report().getMessages();
  }
}
