package org.spdi.cli.papers;

import static org.spdi.cli.console.NumberFormats.formatFixed;

import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.simple.SimpleMatrix;
import org.knowm.xchart.XYChart;
import org.spdi.cli.figures.Charts;
import org.spdi.cli.figures.FigureLayout;
import org.spdi.cli.figures.FigureLayout.Panel;
import org.spdi.cli.figures.Mosaic;
import org.spdi.cli.papers.TransformExperiments.ExperimentRun;
import org.spdi.training.paper.PatchSet;
import org.spdi.training.paper.TransformLearning.TransformMetrics;

/** Renders the results of the transform experiments. */
record TransformFigures(TransformExperiments experiments) {
  static final List<String> FILE_NAMES =
      List.of("convergence.png", "lambda.png", "rows.png", "piecewise-constant.png");

  private static final String ERROR_LABEL = "Sparsification error (%)";
  private static final String CONDITION_LABEL = "Condition number";

  BufferedImage renderFigure(String name) {
    return switch (FILE_NAMES.indexOf(name)) {
      case 0 -> renderConvergence();
      case 1 -> renderLambdaSweep();
      case 2 -> renderLearnedRows();
      default -> renderPiecewiseConstant();
    };
  }

  private BufferedImage renderConvergence() {
    XYChart singularValueChart =
        Charts.createChart(560, 320, "Singular values, learned", "Rank", "");
    singularValueChart.getStyler().setXAxisMin(0.0).setXAxisMax(70.0);
    for (ExperimentRun run : experiments.initializationRuns) {
      double[] values =
          SimpleMatrix.wrap(experiments.getResult(run).transform()).svd().getSingularValues();
      Charts.addLine(singularValueChart, run.name(), createIndices(values.length), values);
    }
    return Charts.renderGrid(
        List.of(
            createHistoryChart("Objective (millions)", m -> m.objective() / 1e6),
            createHistoryChart(ERROR_LABEL, m -> 100 * m.normalizedError()),
            createHistoryChart(CONDITION_LABEL, TransformMetrics::conditionNumber),
            singularValueChart),
        2,
        1);
  }

  private XYChart createHistoryChart(String title, ToDoubleFunction<TransformMetrics> metric) {
    XYChart chart = Charts.createChart(560, 320, title, "Alternation", "");
    chart.getStyler().setXAxisLogarithmic(true);
    for (ExperimentRun run : experiments.initializationRuns) {
      double[] values =
          experiments.getResult(run).history().stream().skip(1).mapToDouble(metric).toArray();
      Charts.addLine(chart, run.name(), createIndices(values.length), values);
    }
    return chart;
  }

  private BufferedImage renderLambdaSweep() {
    double[] lambdas =
        experiments.lambdaRuns.stream().mapToDouble(r -> r.learning().lambda()).toArray();
    XYChart conditionChart =
        createCurveChart(
            CONDITION_LABEL, "Lambda", lambdas, getSweepValues(TransformMetrics::conditionNumber));
    conditionChart.getStyler().setYAxisLogarithmic(true);
    // An exactly recovered image has infinite PSNR, which a chart cannot show.
    double[] psnr = getSweepValues(m -> Math.min(m.recoveryPsnr(), 200));
    return Charts.renderGrid(
        List.of(
            createCurveChart(
                ERROR_LABEL, "Lambda", lambdas, getSweepValues(m -> 100 * m.normalizedError())),
            conditionChart,
            createCurveChart(
                "Recovery PSNR (dB)",
                CONDITION_LABEL,
                getSweepValues(TransformMetrics::conditionNumber),
                psnr)),
        3,
        1);
  }

  private double[] getSweepValues(ToDoubleFunction<TransformMetrics> metric) {
    return experiments.lambdaRuns.stream()
        .map(run -> experiments.getResult(run).getFinalMetrics())
        .mapToDouble(metric)
        .toArray();
  }

  private static XYChart createCurveChart(String title, String xAxisTitle, double[] x, double[] y) {
    XYChart chart = Charts.createChart(380, 320, title, xAxisTitle, "");
    chart.getStyler().setXAxisLogarithmic(true).setLegendVisible(false);
    Charts.addLine(chart, title, x, y);
    return chart;
  }

  private BufferedImage renderLearnedRows() {
    List<Panel> panels = new ArrayList<>();
    for (ExperimentRun run : experiments.initializationRuns.subList(0, 4)) {
      panels.add(
          new Panel(
              "Learned from: " + run.name(), renderRows(experiments.getResult(run).transform())));
    }
    return FigureLayout.renderGrid(panels, 4);
  }

  private BufferedImage renderPiecewiseConstant() {
    double[] brickSamples =
        Arrays.stream(experiments.brickImage)
            .flatMapToDouble(Arrays::stream)
            .map(v -> v - 128)
            .toArray();
    ExperimentRun firstRun = experiments.piecewiseRuns.get(0);
    List<Panel> panels = new ArrayList<>();
    panels.add(
        new Panel("The image", Mosaic.renderPatch(brickSamples, experiments.brickImage.length, 1)));
    panels.add(
        new Panel(
            "Finite differences"
                + formatConditionNumber(experiments.getResult(firstRun).history().get(0)),
            renderRows(
                firstRun.initialTransform().createMatrix(firstRun.learning().patches(), 0))));
    for (ExperimentRun run : experiments.piecewiseRuns.subList(1, 3)) {
      panels.add(
          new Panel(
              run.name() + formatConditionNumber(experiments.getResult(run).getFinalMetrics()),
              renderRows(experiments.getResult(run).transform())));
    }
    return FigureLayout.renderGrid(panels, 4);
  }

  private static String formatConditionNumber(TransformMetrics metrics) {
    return ", condition " + formatFixed(metrics.conditionNumber(), 1);
  }

  private static BufferedImage renderRows(DMatrixRMaj transform) {
    List<double[]> rows = Arrays.asList(SimpleMatrix.wrap(transform).toArray2());
    return Mosaic.renderPatches(rows, PatchSet.PATCH_SIDE, PatchSet.PATCH_SIDE, 4);
  }

  private static double[] createIndices(int count) {
    return IntStream.rangeClosed(1, count).asDoubleStream().toArray();
  }
}
