package org.spdi.cli.rd.report;

import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.lines.SeriesLines;
import org.spdi.cli.console.NumberFormats;
import org.spdi.cli.figures.Charts;
import org.spdi.cli.metrics.Metric;
import org.spdi.cli.rd.results.Comparison;
import org.spdi.cli.rd.results.Measurement;
import org.spdi.metrics.BdRate;
import org.spdi.metrics.RateCurve;
import org.spdi.metrics.ScoreRange;

/** Draws a comparison. Each codec has the same color in every chart. */
record ComparisonCharts(Comparison comparison) {
  static final int SCALE = 2;

  private static final int WIDTH = 620;
  private static final int HEIGHT = 420;
  private static final int STEPS = 60;

  /** Draws the mean curves, and beside them each one's size against the anchor's. */
  Optional<BufferedImage> drawCurves(Metric metric) {
    int imageCount = comparison.getSharedImageCount();
    String title =
        imageCount == 0
            ? "Published means"
            : "Mean of " + NumberFormats.formatCount(imageCount, "image");
    XYChart rates =
        Charts.createChart(WIDTH, computeHeight(), title, "Bits per pixel", metric.getLabel());
    XYChart sizes =
        Charts.createChart(
            WIDTH,
            computeHeight(),
            "Size at equal quality",
            metric.getLabel(),
            "% of " + comparison.getAnchor());
    RateCurve anchor = comparison.fitMeanCurve(comparison.getAnchor(), metric);
    if (anchor.getRange().isEmpty()) {
      return Optional.empty();
    }
    List<String> codecs = comparison.listLossyCodecs();
    for (int i = 0; i < codecs.size(); i++) {
      RateCurve curve = comparison.fitMeanCurve(codecs.get(i), metric);
      ScoreRange visibleRange = comparison.getRange(metric).intersect(curve.getRange());
      if (visibleRange.isEmpty()) {
        continue;
      }
      double[] scores = sampleScores(visibleRange);
      Charts.addLine(
          rates,
          codecs.get(i),
          Arrays.stream(scores).map(score -> Math.exp(curve.interpolateLogRate(score))).toArray(),
          scores,
          i);
      ScoreRange overlap = visibleRange.intersect(anchor.getRange());
      if (!overlap.isEmpty()) {
        double[] percent =
            Arrays.stream(sampleScores(overlap))
                .map(
                    score ->
                        100
                            * Math.exp(
                                curve.interpolateLogRate(score) - anchor.interpolateLogRate(score)))
                .toArray();
        Charts.addLine(sizes, codecs.get(i), sampleScores(overlap), percent, i);
      }
    }
    rates.getStyler().setXAxisMin(0.0);
    return drawCharts(rates, sizes);
  }

  /** Draws BD-rate against the speed of each direction. */
  Optional<BufferedImage> drawSpeeds(Metric metric) {
    return drawCharts(
        createSpeedChart(metric, "Encoding", Measurement::encodeSeconds),
        createSpeedChart(metric, "Decoding", Measurement::decodeSeconds));
  }

  private XYChart createSpeedChart(
      Metric metric, String title, ToDoubleFunction<Measurement> seconds) {
    XYChart chart =
        Charts.createChart(
            WIDTH,
            computeHeight(),
            title,
            "Megapixels per CPU second",
            "BD-rate by " + metric.getLabel() + ", %");
    List<String> codecs = comparison.listLossyCodecs();
    double slowest = Double.MAX_VALUE;
    double fastest = 0;
    for (int i = 0; i < codecs.size(); i++) {
      double speed = comparison.computeSpeed(codecs.get(i), seconds);
      List<BdRate> rates = comparison.computeBdRates(codecs.get(i), metric);
      if (speed > 0 && Double.isFinite(speed) && !rates.isEmpty()) {
        double percent = rates.stream().mapToDouble(BdRate::percent).sum() / rates.size();
        Charts.addLine(chart, codecs.get(i), new double[] {speed}, new double[] {percent}, i)
            .setLineStyle(SeriesLines.NONE);
        slowest = Math.min(slowest, speed);
        fastest = Math.max(fastest, speed);
      }
    }
    chart.getStyler().setMarkerSize(11);
    chart.getStyler().setXAxisLogarithmic(true);
    chart.getStyler().setXAxisMin(Math.pow(10, Math.floor(Math.log10(slowest * 0.99))));
    chart.getStyler().setXAxisMax(Math.pow(10, Math.ceil(Math.log10(fastest * 1.01))));
    return chart;
  }

  private int computeHeight() {
    return Math.max(HEIGHT, 80 + 24 * comparison.listLossyCodecs().size());
  }

  private static Optional<BufferedImage> drawCharts(XYChart... charts) {
    List<XYChart> nonEmpty =
        Arrays.stream(charts).filter(c -> !c.getSeriesCollection().isEmpty()).toList();
    return nonEmpty.isEmpty()
        ? Optional.empty()
        : Optional.of(Charts.renderGrid(nonEmpty, nonEmpty.size(), SCALE));
  }

  private static double[] sampleScores(ScoreRange range) {
    double[] scores = new double[STEPS + 1];
    // XChart would put its ticks on the values themselves if they were evenly spaced.
    Arrays.setAll(scores, i -> range.interpolate(Math.pow(i / (double) STEPS, 1.2)));
    return scores;
  }
}
