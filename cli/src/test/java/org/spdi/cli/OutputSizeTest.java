package org.spdi.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Mode;
import org.spdi.codec.SpdiEncoder;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

class OutputSizeTest extends CommandFixture {
  @Test
  void countsLossyOutputs() throws IOException {
    writePng("in/photo.png", cropPhoto(0, 64, 64));
    writePng("in/flat.png", new BufferedImage(64, 64, BufferedImage.TYPE_BYTE_BINARY));
    assertContains(
        "1 lossy, 1 lossless",
        assertSucceeds("convert", resolveFile("in"), resolveFile("out")).out());
  }

  @Test
  void namesOutputsThatGrew() throws IOException {
    assertSucceeds(
        "convert",
        writePng("in/photo.png", cropPhoto(0, 128, 128)),
        resolveFile("in/small.jpg"),
        "-q",
        5);
    String out =
        assertSucceeds(
                "convert", resolveFile("in"), resolveFile("out"), "-q", 95, "--mode", "transform")
            .out();
    assertContains(
        "1 file grew:" + System.lineSeparator() + "  " + resolveFile("in/small.jpg"), out);
  }

  @Test
  void warnsIfASingleLossyOutputGrew() throws IOException {
    assertSucceeds(
        "convert", writePng("a.png", cropPhoto(0, 128, 128)), resolveFile("a.jpg"), "-q", 5);
    assertContains(
        "lossy and larger than the input",
        assertSucceeds(
                "convert",
                resolveFile("a.jpg"),
                resolveFile("a.spdi"),
                "-q",
                95,
                "--mode",
                "transform")
            .err());
  }

  @Test
  void fallsBackToASmallerLosslessResult() throws IOException {
    // Each plane is one repeated row or column, but their products, the RGB values, are noise.
    Picture cmyk = new Picture(new SampleLayout(64, 64, SampleLayout.Colours.CMYK, 8, false));
    int[] noise = new Random(1).ints(4 * 64, 0, 200).toArray();
    for (int y = 0; y < 64; y++) {
      for (int x = 0; x < 64; x++) {
        for (int plane = 0; plane < 4; plane++) {
          cmyk.set(plane, x, y, noise[64 * plane + (plane == 3 ? y : x)]);
        }
      }
    }
    Path input =
        writeFile(
            "a.spdi",
            SpdiEncoder.encode(cmyk, new EncodeOptions().mode(Mode.LOSSLESS)).toByteArray());
    assertSucceeds("convert", input, resolveFile("b.spdi"), "-q", 97);
    assertArrayEquals(Files.readAllBytes(input), Files.readAllBytes(resolveFile("b.spdi")));
  }
}
