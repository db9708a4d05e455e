package org.spdi.cli.rd.report;

import static j2html.TagCreator.body;
import static j2html.TagCreator.div;
import static j2html.TagCreator.document;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.img;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.p;
import static j2html.TagCreator.style;
import static j2html.TagCreator.table;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.title;
import static j2html.TagCreator.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import j2html.tags.DomContent;
import j2html.tags.specialized.BodyTag;
import j2html.tags.specialized.DivTag;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.Table;
import org.spdi.cli.figures.FigureLayout;
import org.spdi.cli.figures.FigureLayout.Panel;
import org.spdi.cli.metrics.Metric;
import org.spdi.cli.rd.results.Comparison;
import org.spdi.cli.rd.results.ComparisonTables;

/** Builds a self-contained HTML report without scripts, and each of its figures as a PNG file. */
public final class Report {
  private static final String PAGE_FILE_NAME = "report.html";
  private static final String CROPS_FILE_NAME = "crops.png";
  private static final String TITLE = "Rate and distortion";
  private static final String SECURITY_POLICY =
      "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
  private static final String STYLESHEET =
      """
      body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff;
             max-width: 1240px; margin: 2em auto; padding: 0 1em; }
      h2 { margin-top: 2em; border-bottom: 1px solid #ddd; }
      p { max-width: 50em; }
      img { max-width: 100%; }
      .table { overflow-x: auto; margin: 1em 0; }
      table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
      th, td { padding: .2em .8em; text-align: right; white-space: nowrap; }
      th:first-child, td:first-child { text-align: left; }
      th { border-bottom: 1px solid #888; }
      tr:nth-child(odd) td { background: #f4f4f4; }
      .crops { display: flex; flex-wrap: wrap; gap: 10px; margin-bottom: 2em; }
      figure { margin: 0; font-size: 13px; overflow-wrap: anywhere; }
      figure img { image-rendering: pixelated; }
      """;

  private final BodyTag body = body(h1(TITLE));
  private final Map<String, byte[]> files = new LinkedHashMap<>();

  private Report() {}

  /** Returns the names of the files that a report may have, starting with the HTML page. */
  public static List<String> listFileNames() {
    List<String> names = new ArrayList<>(List.of(PAGE_FILE_NAME, CROPS_FILE_NAME));
    for (Metric metric : Metric.values()) {
      names.addAll(List.of(getChartFileName("curves", metric), getChartFileName("speed", metric)));
    }
    return names;
  }

  /** Returns the content of each file, by name. */
  public static Map<String, byte[]> buildFiles(
      @Nullable Comparison comparison, List<List<Panel>> crops) throws IOException {
    Report report = new Report();
    if (comparison != null) {
      report.addResults(comparison);
    }
    if (!crops.isEmpty()) {
      report.addCrops(crops);
    }
    DomContent head =
        head(
            meta().withCharset("utf-8"),
            meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
            meta().attr("http-equiv", "Content-Security-Policy").withContent(SECURITY_POLICY),
            title(TITLE),
            style(STYLESHEET));
    report.files.put(
        PAGE_FILE_NAME, document(html(head, report.body).withLang("en")).getBytes(UTF_8));
    return report.files;
  }

  private void addResults(Comparison comparison) throws IOException {
    ComparisonCharts charts = new ComparisonCharts(comparison);
    ComparisonTables tables = new ComparisonTables(comparison);
    body.with(
        p(
            "Sizes are of whole files, and scores are of what each decoder returned. A BD-rate is"
                + " the mean difference in size at equal score: negative is smaller."));
    for (Metric metric : comparison.listMetrics()) {
      body.with(h2(tables.formatTitle(metric)), renderTable(tables.buildRateTable(metric)));
      addChart(
          getChartFileName("curves", metric),
          charts.drawCurves(metric),
          "Curves by " + metric.getLabel());
      addChart(getChartFileName("speed", metric), charts.drawSpeeds(metric), "Size against speed");
    }
    Table speeds = tables.buildSpeedTable();
    if (speeds.getRows().size() > 1) {
      body.with(
          h2("Speed, and codecs with one setting"),
          p(
              "Megapixels per CPU second on one thread, over all settings. External programs' times"
                  + " include start-up and file I/O. Times read from a CSV file are those of the"
                  + " machine that wrote it."),
          renderTable(speeds));
    }
  }

  private void addCrops(List<List<Panel>> rows) throws IOException {
    body.with(
        h2("Crops at equal bytes"),
        p("Each is from a file of the whole image, as near the size as its codec gets."));
    for (List<Panel> row : rows) {
      DivTag container = div().withClass("crops");
      for (Panel panel : row) {
        BufferedImage image = panel.image();
        container.with(
            figure(
                figcaption(panel.caption()),
                renderImage(encodePng(image), image.getWidth(), panel.caption())));
      }
      body.with(container);
    }
    List<Panel> panels = rows.stream().flatMap(List::stream).toList();
    files.put(CROPS_FILE_NAME, encodePng(FigureLayout.renderGrid(panels, rows.get(0).size())));
  }

  private void addChart(String fileName, Optional<BufferedImage> chart, String description)
      throws IOException {
    if (chart.isPresent()) {
      byte[] png = encodePng(chart.get());
      files.put(fileName, png);
      body.with(renderImage(png, chart.get().getWidth() / ComparisonCharts.SCALE, description));
    }
  }

  private static DomContent renderTable(Table source) {
    List<List<String>> rows = source.getRows();
    DomContent header = tr(each(rows.get(0), cell -> th(cell)));
    DomContent data = each(rows.subList(1, rows.size()), row -> tr(each(row, cell -> td(cell))));
    return div(table(header, data)).withClass("table");
  }

  private static DomContent renderImage(byte[] png, int width, String description) {
    return img()
        .withWidth(String.valueOf(width))
        .withAlt(description)
        .withSrc("data:image/png;base64," + Base64.getEncoder().encodeToString(png));
  }

  private static String getChartFileName(String chartName, Metric metric) {
    return chartName + "-" + metric.getOptionName() + ".png";
  }

  private static byte[] encodePng(BufferedImage image) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(image, "png", bytes);
    return bytes.toByteArray();
  }
}
