package org.spdi.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.spdi.cli.metrics.Metric;
import org.spdi.cli.rd.results.Measurement;
import org.spdi.cli.rd.results.ResultsFile;

class RdTest extends CommandFixture {
  // The second codec's files are half the first's at every score.
  private static final String CSV =
      """
      codec,setting,image,pixels,bytes,psnr_rgb
      old,0.5,a,393216,10000,30.5
      old,1,a,393216,40000,34.5
      new,0.5,a,393216,10000,32.5
      new,1,a,393216,40000,36.5
      """;

  @Test
  void readsSpreadsheetExports() throws IOException {
    String german =
        CSV.replace(',', ';')
            .replace('.', ',')
            .replace("393216", "393.216")
            .replace("0000", "0.000");
    List<String> forms =
        List.of(
            CSV,
            "\ufeffResults,,\r\n\r\n" + CSV.replace("\n", "\r\n") + ",,,,,\r\n",
            "sep=;\n" + german,
            CSV.replace(',', '\t').replace("codec", "Codec"),
            CSV.replace("393216", "\"393,216\""));
    for (String form : forms) {
      Path csv = writeFile("a.csv", form.getBytes(UTF_8));
      assertContains("new     -50.0%", assertSucceeds("rd", csv).out());
      assertEquals(8 * 10000 / 393216.0, ResultsFile.readMeasurements(csv).get(0).bpp());
    }
    assertFails(
        "row 3: psnr_rgb is '#REF!'",
        "rd",
        writeFile("a.csv", CSV.replace("34.5", "#REF!").getBytes(UTF_8)));
    assertFails(
        "no 'bytes' column",
        "rd",
        writeFile("a.csv", CSV.replace("bytes", "size").getBytes(UTF_8)));
    assertFails(
        "there are old, new", "rd", writeFile("a.csv", CSV.getBytes(UTF_8)), "--anchor", "x");
  }

  // One codec covers fewer scores than the other two.
  private static final String UNEQUAL_RANGES =
      """
      codec,setting,image,pixels,bytes,ssimulacra2
      old,1,a,1000,1000,-40
      old,2,a,1000,128000,100
      narrow,1,a,1000,8000,40
      narrow,2,a,1000,64000,100
      wide,1,a,1000,1000,-40
      wide,2,a,1000,8000,100
      """;

  @Test
  void comparesAllCodecsOverOneSharedRangeByDefault() throws IOException {
    String out = assertSucceeds("rd", writeFile("a.csv", UNEQUAL_RANGES.getBytes(UTF_8))).out();
    assertContains("over the shared range 40.0 to 85.0", out);
    // The ratio of sizes is 2^(-4 (score + 40) / 140), whose geometric mean is at 62.5.
    assertContains("wide     -86.9%  -86.9%  -86.9%       1  40.0 to 85.0", out);
  }

  @Test
  void usesAnExplicitRangeAsGiven() throws IOException {
    Path csv = writeFile("a.csv", UNEQUAL_RANGES.getBytes(UTF_8));
    assertContains(
        "-40.0 to 100.0", assertSucceeds("rd", csv, "--range", "ssimulacra2=-50,100").out());
  }

  @Test
  void agreesWithTheReferenceBdRates() {
    Path study = getSharedPath("peers/kodak-study.csv");
    String byImage =
        assertSucceeds(
                "rd",
                getSharedPath("peers/kodak.csv"),
                study,
                "--anchor",
                "avif-s6-iq",
                "--metric",
                "ssimulacra2",
                "--range",
                "30,85",
                "--show",
                "study-visual")
            .out();
    assertContains("study-visual   -22.0%  -29.3%  -11.8%      24  34.6 to 85.0", byImage);
    Path published = getSharedPath("peers/published-kodak.csv");
    assertFails("--mean", "rd", published, study);
    String ofMeans =
        assertSucceeds(
                "rd",
                published,
                study,
                "--mean",
                "--anchor",
                "vtm",
                "--range",
                "psnr=30.3,41.9",
                "--show",
                "study-psnr")
            .out();
    assertContains("study-psnr    +0.3%", ofMeans);
  }

  @Test
  void measuresRealFilesAndKeepsNamesAsText() throws IOException {
    Path image = writePng("=<b>&.png", cropPhoto(0, 48, 32));
    runSweep(image, "30,80");
    assertSucceeds("convert", image, resolveFile("a.spdi"), "--quality", 80, "--tune", "psnr");
    Measurement measurement = ResultsFile.readMeasurements(resolveFile("rd/results.csv")).get(1);
    assertEquals("=<b>&", measurement.image());
    assertEquals(8.0 * Files.size(resolveFile("a.spdi")) / (48 * 32), measurement.bpp());
    String scores = assertSucceeds("compare", image, resolveFile("a.spdi"), "--json").out();
    double psnr = JsonParser.parseString(scores).getAsJsonObject().get("psnr_rgb").getAsDouble();
    assertEquals(psnr, measurement.getScore(Metric.PSNR), 1e-4);

    String csv = Files.readString(resolveFile("rd/results.csv"));
    assertContains("'=<b>&", csv);
    String html = Files.readString(resolveFile("rd/report.html"));
    assertContains("=&lt;b&gt;&amp;, original", html);
    assertFalse(html.contains("<b>"));

    assertFails("--resume", "rd", image, "--output", resolveFile("rd"));
    runSweep(image, "30,50,80");
    String longer = Files.readString(resolveFile("rd/results.csv"));
    assertTrue(longer.startsWith(csv));
    assertEquals(csv.lines().count() + 1, longer.lines().count());
  }

  private void runSweep(Path image, String qualities) {
    assertSucceeds(
        "rd",
        image,
        "--tune",
        "psnr",
        "--quality",
        qualities,
        "--peers",
        "jdk-jpeg",
        "--metric",
        "psnr",
        "--warm-up",
        0,
        "--output",
        resolveFile("rd"),
        "--resume");
  }
}
