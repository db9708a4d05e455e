package org.spdi.cli.papers;

import java.awt.image.BufferedImage;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.knowm.xchart.XYChart;
import org.spdi.cli.console.NumberFormats;
import org.spdi.cli.console.Table;
import org.spdi.cli.figures.Charts;
import org.spdi.training.atoms.AtomLearning;
import org.spdi.training.atoms.ShapeParameters;

/** The scales, anisotropy and orientation of learned atoms, beside the paper's section V-A. */
record AtomStatistics(AtomLearning small, AtomLearning large) {
  private static final int BIN_COUNT = 24;

  /** The histograms are grouped by the atom's width sx, at these bounds. */
  private static final double[] WIDTH_BOUNDS = {0, 1.2, 2, Double.POSITIVE_INFINITY};

  private static final String[] WIDTH_NAMES = {"sx < 1.2", "sx 1.2 to 2", "sx > 2"};

  /** An attribute of an atom, its axis limit, and the paper's mean for each patch size. */
  private record ShapeAttribute(
      String name,
      ToDoubleFunction<ShapeParameters> extractor,
      double axisMax,
      List<Double> paperMeans) {}

  private static final ShapeAttribute ANISOTROPY =
      new ShapeAttribute(
          "sy / sx",
          shape -> shape.scaleAlong() / shape.scaleAcross(),
          24,
          List.of(2.6246, 2.5043));
  private static final List<ShapeAttribute> ATTRIBUTES =
      List.of(
          new ShapeAttribute("sx", ShapeParameters::scaleAcross, 6, List.of(1.1348, 1.4555)),
          new ShapeAttribute("sy", ShapeParameters::scaleAlong, 32, List.of(4.1265, 5.0276)),
          ANISOTROPY,
          new ShapeAttribute(
              "angle in degrees", shape -> Math.toDegrees(shape.angle()), 180, List.of()));

  void printTable(PrintWriter out) {
    Table table = new Table("Learned atoms", "16x16", "paper", "32x32", "paper");
    table.addRow("fitted", "" + small.fittedCount(), "300000", "" + large.fittedCount(), "300000");
    table.addRow(
        "on the patch, sx <= sy", "" + small.shapes().size(), "", "" + large.shapes().size());
    addRow(
        table,
        "residual energy, %",
        100 * small.residualEnergyFraction(),
        100 * large.residualEnergyFraction(),
        List.of());
    for (ShapeAttribute attribute : ATTRIBUTES.subList(0, 3)) {
      double[] smallValues = getSortedValues(small, attribute);
      double[] largeValues = getSortedValues(large, attribute);
      addRow(
          table,
          "mean " + attribute.name,
          computeMean(smallValues),
          computeMean(largeValues),
          attribute.paperMeans);
      addRow(
          table,
          "median " + attribute.name,
          getMedian(smallValues),
          getMedian(largeValues),
          List.of());
    }
    addRow(
        table,
        "deviation of sy / sx",
        computeStandardDeviation(getSortedValues(small, ANISOTROPY)),
        computeStandardDeviation(getSortedValues(large, ANISOTROPY)),
        List.of(1.4508, 1.9206));
    table.printTable(out);
  }

  private static void addRow(
      Table table, String name, double smallValue, double largeValue, List<Double> paperValues) {
    table.addRow(
        name,
        NumberFormats.formatFixed(smallValue, 2),
        paperValues.isEmpty() ? "" : NumberFormats.formatFixed(paperValues.get(0), 2),
        NumberFormats.formatFixed(largeValue, 2),
        paperValues.isEmpty() ? "" : NumberFormats.formatFixed(paperValues.get(1), 2));
  }

  BufferedImage renderHistograms() {
    List<XYChart> charts = new ArrayList<>();
    for (ShapeAttribute attribute : ATTRIBUTES) {
      charts.add(createHistogram(attribute, small.shapes(), 0));
      charts.add(createHistogram(attribute, large.shapes(), 1));
    }
    return Charts.renderGrid(charts, 2, 1);
  }

  private static XYChart createHistogram(
      ShapeAttribute attribute, List<ShapeParameters> shapes, int sizeIndex) {
    String title = sizeIndex == 0 ? "16x16 patches" : "32x32 patches";
    XYChart chart = Charts.createChart(560, 280, title, attribute.name, "% of atoms");
    chart.getStyler().setXAxisMin(0.0).setXAxisMax(attribute.axisMax).setYAxisMin(0.0);
    double[] centers = new double[BIN_COUNT];
    Arrays.setAll(centers, bin -> (bin + 0.5) * attribute.axisMax / BIN_COUNT);
    double[][] percentages = new double[WIDTH_NAMES.length][BIN_COUNT];
    double peak = 0;
    for (ShapeParameters shape : shapes) {
      int group = 0;
      while (shape.scaleAcross() >= WIDTH_BOUNDS[group + 1]) {
        group++;
      }
      int bin = (int) (attribute.extractor.applyAsDouble(shape) / attribute.axisMax * BIN_COUNT);
      if (bin < BIN_COUNT) {
        percentages[group][bin] += 100.0 / shapes.size();
        peak = Math.max(peak, percentages[group][bin]);
      }
    }
    for (int group = 0; group < percentages.length; group++) {
      Charts.addLine(chart, WIDTH_NAMES[group], centers, percentages[group]);
    }
    if (!attribute.paperMeans.isEmpty()) {
      double mean = attribute.paperMeans.get(sizeIndex);
      Charts.addLine(chart, "paper's mean", new double[] {mean, mean}, new double[] {0, peak}, 8);
    }
    return chart;
  }

  private static double[] getSortedValues(AtomLearning learning, ShapeAttribute attribute) {
    return learning.shapes().stream().mapToDouble(attribute.extractor).sorted().toArray();
  }

  private static double computeMean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private static double getMedian(double[] sorted) {
    return sorted[sorted.length / 2];
  }

  private static double computeStandardDeviation(double[] values) {
    double mean = computeMean(values);
    return Math.sqrt(
        computeMean(Arrays.stream(values).map(v -> (v - mean) * (v - mean)).toArray()));
  }
}
