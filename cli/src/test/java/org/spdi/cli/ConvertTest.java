package org.spdi.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.SpdiDecoder;
import org.spdi.convert.internal.format.ImageIoBridge;

class ConvertTest extends CommandFixture {
  @ParameterizedTest
  @ValueSource(strings = {"png", "TIF", "bmp", "ppm", "pnm", "pam"})
  void roundTripsLosslessFormats(String suffix) throws IOException {
    assertSucceeds("convert", writePng("a b.png"), resolveFile("a." + suffix));
    assertSucceeds("convert", resolveFile("a." + suffix), resolveFile("a.spdi"), "--quality", 100);
    assertSucceeds("convert", resolveFile("a.spdi"), resolveFile("back.png"));
    assertArrayEquals(getArgb(resolveFile("a b.png")), getArgb(resolveFile("back.png")));
  }

  @Test
  void reportsActualSpdiAndJpegSizes() throws IOException {
    String out =
        assertSucceeds(
                "convert", writePng("a.png"), resolveFile("a.spdi"), "-q", 30, "--versus-jpeg")
            .out();
    assertSucceeds("convert", resolveFile("a.png"), resolveFile("a.jpg"), "-q", 30);
    assertContains("-> " + Files.size(resolveFile("a.spdi")) + " bytes", out);
    assertContains("JPEG at quality 30: " + Files.size(resolveFile("a.jpg")) + " bytes", out);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-", "/dev/stdout"})
  void readsByContentAndThroughStandardStreams(String output) throws IOException {
    InputStream in = System.in;
    PrintStream out = System.out;
    ByteArrayOutputStream piped = new ByteArrayOutputStream();
    try {
      System.setIn(new ByteArrayInputStream(Files.readAllBytes(writePng("wrong.JPG"))));
      System.setOut(new PrintStream(piped));
      assertEquals("", assertSucceeds("convert", "-", output, "--mode", "lossless").out());
    } finally {
      System.setIn(in);
      System.setOut(out);
    }
    assertSucceeds(
        "convert", resolveFile("wrong.JPG"), resolveFile("a.spdi"), "--mode", "lossless");
    assertArrayEquals(Files.readAllBytes(resolveFile("a.spdi")), piped.toByteArray());
  }

  @Test
  void requiresBackgroundToRemoveAlpha() throws IOException {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB);
    image.setRGB(0, 0, 0x80ff0000);
    writePng("a.png", image);
    for (String suffix : List.of("jpg", "bmp", "gif", "ppm")) {
      assertFails("--background", "convert", resolveFile("a.png"), resolveFile("b." + suffix));
    }
    assertSucceeds("convert", resolveFile("a.png"), resolveFile("b.bmp"), "--background", "0000ff");
    assertArrayEquals(new int[] {0xff80007f}, getArgb(resolveFile("b.bmp")));
    image.setRGB(0, 0, 0xffff0000);
    assertSucceeds("convert", writePng("opaque.png", image), resolveFile("c.jpg"));
  }

  @Test
  void requiresPageSelectionForSinglePageFormat() throws IOException {
    assertSucceeds("convert", writeSequence("tiff"), resolveFile("a.spdi"), "-q", 100);
    assertSucceeds("convert", resolveFile("a.spdi"), resolveFile("b.tif"));
    assertFails("has 2 pages", "convert", resolveFile("b.tif"), resolveFile("c.png"));
    assertFails("no page 3", "convert", resolveFile("b.tif"), resolveFile("c.png"), "--page", 3);
    assertSucceeds("convert", resolveFile("b.tif"), resolveFile("c.png"), "--split-pages");
    assertArrayEquals(getArgb(cropPhoto(0, 12, 12)), getArgb(resolveFile("c-1.png")));
    assertArrayEquals(getArgb(cropPhoto(1, 8, 8)), getArgb(resolveFile("c-2.png")));
    assertSucceeds(
        "convert", resolveFile("b.tif"), resolveFile("small.spdi"), "--max-bytes", 120, "--strip");
    assertTrue(Files.size(resolveFile("small.spdi")) <= 120);
  }

  @Test
  void partialReadKeepsCompletePagesAndWarns() throws IOException {
    assertSucceeds("convert", writeSequence("tiff"), resolveFile("a.spdi"), "-q", 100);
    byte[] complete = Files.readAllBytes(resolveFile("a.spdi"));
    int first = (int) SpdiDecoder.open(complete).info().length();
    for (int length : new int[] {first, first + 3}) {
      Path truncated = writeFile("cut.spdi", Arrays.copyOf(complete, length));
      assertFails("truncated", "convert", truncated, resolveFile("b.png"), "-f");
      CommandResult partial =
          assertSucceeds("convert", truncated, resolveFile("b.png"), "-f", "--allow-partial");
      assertContains("what follows page 1 is lost", partial.err());
      assertArrayEquals(getArgb(cropPhoto(0, 12, 12)), getArgb(resolveFile("b.png")));
    }
  }

  @Test
  void compositesSelectedFrame() throws IOException {
    Path gif = writeSequence("gif");
    assertFails("animation of 2 frames", "convert", gif, resolveFile("a.png"));
    assertSucceeds("convert", gif, resolveFile("a.png"), "--frame", 2);
    BufferedImage frame = ImageIO.read(resolveFile("a.png").toFile());
    assertEquals(cropPhoto(1, 8, 8).getRGB(3, 3), frame.getRGB(3, 3));
    assertEquals(cropPhoto(0, 12, 12).getRGB(10, 10), frame.getRGB(10, 10));
  }

  @ParameterizedTest
  @ValueSource(strings = {"spdi", "png", "jpg", "tif", "bmp", "gif", "ppm"})
  void rejectsEveryTruncation(String suffix) throws IOException {
    Path source = suffix.equals("tif") ? writeSequence("tiff") : writePng("a.png");
    assertSucceeds("convert", source, resolveFile("b." + suffix));
    byte[] complete = Files.readAllBytes(resolveFile("b." + suffix));
    // A JPEG is complete without its EOI marker, and a still GIF without its trailer.
    int minRemovedBytes = suffix.equals("jpg") ? 3 : suffix.equals("gif") ? 2 : 1;
    for (int removedBytes = minRemovedBytes;
        removedBytes <= complete.length;
        removedBytes += 1 + removedBytes / 2) {
      writeFile(
          "in/" + removedBytes + "." + suffix,
          Arrays.copyOf(complete, complete.length - removedBytes));
    }
    CommandResult outcome =
        runCommand("convert", resolveFile("in"), resolveFile("out"), "--to", "tiff");
    assertEquals(listFiles(resolveFile("in")).size(), outcome.err().lines().count(), outcome.err());
    assertFalse(outcome.err().contains("Exception"), outcome.err());
    assertFalse(Files.exists(resolveFile("out")));
  }

  @Test
  void replacesNothingWithoutForce() throws IOException {
    writeFile("a.spdi", new byte[] {7});
    assertFails("already exists", "convert", writePng("a.png"), resolveFile("a.spdi"));
    assertFails(
        "too small",
        "convert",
        resolveFile("a.png"),
        resolveFile("a.spdi"),
        "--force",
        "--max-bytes",
        3);
    assertArrayEquals(new byte[] {7}, Files.readAllBytes(resolveFile("a.spdi")));
    assertSucceeds("convert", resolveFile("a.png"), resolveFile("a.spdi"), "--force");
    assertEquals(40, readPage(resolveFile("a.spdi")).layout().width());
    assertEquals(List.of("a.png", "a.spdi"), listFiles(directory));
  }

  @Test
  void rejectsIneffectiveOptions() throws IOException {
    Path in = writePng("a.png");
    assertFails("0 to 100", "convert", in, resolveFile("a.spdi"), "--quality", "0.75");
    assertFails(
        "not both", "convert", in, resolveFile("a.spdi"), "--quality", 50, "--max-bytes", "2k");
    assertFails("not PNG", "convert", in, resolveFile("b.png"), "--effort", 5);
    assertFails("cannot write 'webp'", "convert", in, resolveFile("a.webp"));
    assertFails("no such file", "convert", resolveFile("absent.png"), resolveFile("a.spdi"));
    assertFails("requires a gray image", "convert", in, resolveFile("a.pgm"));
    assertFails("need a directory", "convert", in, writePng("c.png"), resolveFile("d.png"));
  }

  // The expected colors are from Pillow, and gamma 1.0 makes PngSuite's 127 show as 187.
  @ParameterizedTest
  @CsvSource({
    "ordinary/cmyk.jpg,50,50,3a2628",
    "ordinary/ycck.jpg,50,50,7b5c4c",
    "pngsuite/basn0g08.png,31,3,bbbbbb"
  })
  void convertsOtherColorSpacesToSrgb(String name, int x, int y, String rgb) throws IOException {
    assertSucceeds("convert", getSharedPath("images/" + name), resolveFile("a.bmp"));
    int actualRgb = ImageIO.read(resolveFile("a.bmp").toFile()).getRGB(x, y);
    for (int shift = 0; shift < 24; shift += 8) {
      assertEquals((Integer.parseInt(rgb, 16) >> shift) & 255, (actualRgb >> shift) & 255, 1);
    }
  }

  @Test
  void reportsFullDeviceByName() throws IOException {
    assumeTrue(Files.exists(Path.of("/dev/full")));
    assertFails("/dev/full: ", "convert", writePng("a.png"), "/dev/full", "--to", "bmp");
  }

  @Test
  void roundTripsPngSuite() throws IOException {
    Path suite = getSharedPath("images/pngsuite");
    assertSucceeds("convert", suite, resolveFile("spdi"), "--mode", "lossless", "--effort", 1);
    assertSucceeds("convert", resolveFile("spdi"), resolveFile("png"));
    assertEquals(162, listFiles(resolveFile("png")).size());
    for (String name : listFiles(resolveFile("png"))) {
      BufferedImage original = ImageIoBridge.toImage(readPage(suite.resolve(name)));
      assertArrayEquals(
          getArgb(original),
          getArgb(ImageIoBridge.toImage(readPage(resolveFile("png/" + name)))),
          name);
    }
  }

  private Path writeSequence(String format) throws IOException {
    List<BufferedImage> images = List.of(cropPhoto(0, 12, 12), cropPhoto(1, 8, 8));
    byte[] bytes =
        ImageIoBridge.runWriter(
            ImageIO.getImageWritersByFormatName(format).next(),
            (writer, param) -> {
              writer.prepareWriteSequence(null);
              for (BufferedImage image : images) {
                writer.writeToSequence(new IIOImage(image, null, null), param);
              }
              writer.endWriteSequence();
            });
    return writeFile("sequence." + format, bytes);
  }
}
