package org.spdi.cli;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.page.Page;

/** Color signals in the compare and info commands. */
class ColorSignalCommandTest extends CommandFixture {
  private static final Metadata DISPLAY_P3 = Metadata.NONE.withCicp(new Metadata.Cicp(12, 13));

  private Path writePixel(String name, Metadata metadata, int... rgb) throws IOException {
    Picture pixel = new Picture(new SampleLayout(1, 1, Colours.RGB, 8, false));
    for (int plane = 0; plane < 3; plane++) {
      pixel.set(plane, 0, 0, rgb[plane]);
    }
    return writeFile(name, Format.PNG.writePage(new Page(pixel, null, metadata)));
  }

  private Path writeMidGray(String name, Metadata metadata) throws IOException {
    return writePixel(name, metadata, 128, 128, 128);
  }

  private static Metadata createGamma(int exponent) {
    return Metadata.NONE.withGamma(new Metadata.Gamma(exponent, List.of()));
  }

  @Test
  void compareDoesNotClipColorsOutsideSrgb() throws IOException {
    Path wideRed = writePixel("p3.png", DISPLAY_P3, 255, 0, 0);
    Path srgbRed = writePixel("srgb.png", Metadata.NONE, 255, 0, 0);
    for (List<Path> pair : List.of(List.of(wideRed, srgbRed), List.of(srgbRed, wideRed))) {
      JsonObject scores =
          JsonParser.parseString(
                  assertSucceeds("compare", pair.get(0), pair.get(1), "--json").out())
              .getAsJsonObject();
      assertTrue(scores.get("largest_difference").getAsInt() > 10, scores.toString());
    }
  }

  @Test
  void compareDistinguishesHdrFromSrgb() throws IOException {
    Path hdr = writeMidGray("hdr.png", Metadata.NONE.withCicp(new Metadata.Cicp(9, 16)));
    Path srgb = writeMidGray("srgb.png", Metadata.NONE);
    assertContains("\"identical\": false", assertSucceeds("compare", hdr, srgb, "--json").out());
  }

  @Test
  void compareAppliesGamma() throws IOException {
    Path linear = writeMidGray("linear.png", createGamma(100_000));
    Path srgb = writeMidGray("srgb.png", Metadata.NONE);
    assertContains("60 of 255", assertSucceeds("compare", linear, srgb).out());
  }

  @Test
  void compareTreatsSrgbGammaAsUntagged() throws IOException {
    Path tagged = writeMidGray("tagged.png", createGamma(45455));
    Path untagged = writeMidGray("untagged.png", Metadata.NONE);
    assertContains(
        "\"identical\": true", assertSucceeds("compare", tagged, untagged, "--json").out());
  }

  @Test
  void infoPrintsGamma() throws IOException {
    assertSucceeds("convert", writeMidGray("a.png", createGamma(55556)), resolveFile("b.spdi"));
    assertContains(
        "gamma 0.55556, sRGB primaries", assertSucceeds("info", resolveFile("b.spdi")).out());
  }
}
