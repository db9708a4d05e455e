package org.spdi.cli.papers;

import static org.spdi.cli.console.NumberFormats.formatFixed;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.spdi.cli.console.Table;
import org.spdi.codec.internal.task.Workers;
import org.spdi.training.paper.InitialTransform;
import org.spdi.training.paper.PatchSet;
import org.spdi.training.paper.TransformLearning;
import org.spdi.training.paper.TransformLearning.LearningResult;
import org.spdi.training.paper.TransformLearning.TransformMetrics;
import org.spdi.training.paper.TransformLearning.UpdateMethod;

/** The three experiments of Ravishankar and Bresler, and their tables. */
final class TransformExperiments {
  private static final double[] LAMBDAS = {1e3, 1e4, 1e5, 4e5, 1e6, 1e7, 1e8};
  private static final double[] BRICK_LAMBDAS = {1e2, 1e3, 1e4};
  private static final int[] BRICK_SPARSITIES = {5, 4, 3};

  /** The settings of one run of transform learning. */
  record ExperimentRun(
      String name, TransformLearning learning, InitialTransform initialTransform) {}

  final List<ExperimentRun> initializationRuns = new ArrayList<>();
  final List<ExperimentRun> lambdaRuns = new ArrayList<>();
  final List<ExperimentRun> piecewiseRuns = new ArrayList<>();
  final double[][] brickImage = PatchSet.generateBrickImage(256, 1);

  private final Map<ExperimentRun, LearningResult> results = new ConcurrentHashMap<>();
  private final long seed;

  TransformExperiments(TransformLearning baseline, long seed) {
    this.seed = seed;
    initializationRuns.add(new ExperimentRun("DCT", baseline, InitialTransform.DCT));
    initializationRuns.add(new ExperimentRun("KLT", baseline, InitialTransform.KLT));
    initializationRuns.add(new ExperimentRun("identity", baseline, InitialTransform.IDENTITY));
    initializationRuns.add(new ExperimentRun("random", baseline, InitialTransform.RANDOM));
    boolean closedForm = baseline.updateMethod() == UpdateMethod.CLOSED_FORM;
    UpdateMethod otherMethod =
        closedForm ? UpdateMethod.CONJUGATE_GRADIENT : UpdateMethod.CLOSED_FORM;
    initializationRuns.add(
        new ExperimentRun(
            closedForm ? "DCT, by CG" : "DCT, closed form",
            new TransformLearning(
                baseline.patches(), baseline.sparsity(), baseline.lambda(), otherMethod),
            InitialTransform.DCT));
    for (double lambda : LAMBDAS) {
      TransformLearning learning =
          new TransformLearning(
              baseline.patches(), baseline.sparsity(), lambda, baseline.updateMethod());
      lambdaRuns.add(
          new ExperimentRun(formatScientific(lambda, 0), learning, InitialTransform.DCT));
    }
    PatchSet brickPatches = new PatchSet(brickImage, false);
    for (int sparsity : BRICK_SPARSITIES) {
      for (double lambda : BRICK_LAMBDAS) {
        piecewiseRuns.add(
            new ExperimentRun(
                "s = " + sparsity + ", lambda = " + formatScientific(lambda, 0),
                new TransformLearning(brickPatches, sparsity, lambda, baseline.updateMethod()),
                InitialTransform.FINITE_DIFFERENCE));
      }
    }
  }

  void runAll(int alternationCount, Workers workers) throws IOException {
    List<ExperimentRun> runs = new ArrayList<>(initializationRuns);
    runs.addAll(lambdaRuns);
    runs.addAll(piecewiseRuns);
    workers.runJobs(
        runs.size(),
        () ->
            job -> {
              ExperimentRun run = runs.get(job);
              TransformLearning learning = run.learning();
              results.put(
                  run,
                  learning.learnTransform(
                      run.initialTransform().createMatrix(learning.patches(), seed),
                      alternationCount));
            });
  }

  LearningResult getResult(ExperimentRun run) {
    return Objects.requireNonNull(results.get(run));
  }

  void printTables(PrintWriter out) {
    Table initializationTable = createTable("Start");
    addRow(
        initializationTable,
        "DCT, not learned",
        getResult(initializationRuns.get(0)).history().get(0));
    initializationRuns.forEach(
        run -> addRow(initializationTable, run.name(), getResult(run).getFinalMetrics()));
    initializationTable.printTable(out);
    out.println(
        "On Barbara, the paper has 6.8% for the DCT, 4.4% when learned, and 1.7 dB gained.");
    out.println();

    Table lambdaTable = createTable("Lambda");
    lambdaRuns.forEach(run -> addRow(lambdaTable, run.name(), getResult(run).getFinalMetrics()));
    lambdaTable.printTable(out);
    out.println();

    Table piecewiseTable =
        new Table("Piecewise constant", "Error of differences", "Learned error", "Condition");
    for (ExperimentRun run : piecewiseRuns) {
      LearningResult result = getResult(run);
      piecewiseTable.addRow(
          run.name(),
          formatScientific(result.history().get(0).normalizedError(), 1),
          formatScientific(result.getFinalMetrics().normalizedError(), 1),
          formatFixed(result.getFinalMetrics().conditionNumber(), 2));
    }
    piecewiseTable.printTable(out);
    double condition = getResult(piecewiseRuns.get(0)).history().get(0).conditionNumber();
    out.println("Finite differences have a condition number of " + formatFixed(condition, 1) + ".");
  }

  private static Table createTable(String firstHeading) {
    return new Table(
        firstHeading, "Sparsification error", "Recovery PSNR", "Condition", "Objective");
  }

  private static void addRow(Table table, String name, TransformMetrics metrics) {
    table.addRow(
        name,
        formatFixed(100 * metrics.normalizedError(), 2) + "%",
        formatFixed(metrics.recoveryPsnr(), 2) + " dB",
        formatFixed(metrics.conditionNumber(), 2),
        formatScientific(metrics.objective(), 3));
  }

  private static String formatScientific(double value, int decimals) {
    String text = String.format(Locale.ROOT, "%." + decimals + "e", value);
    return value == 0 ? "0" : text.replaceFirst("e\\+?(-?)0?", "e$1");
  }
}
