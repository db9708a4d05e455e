package org.spdi.cli.train;

import static org.spdi.cli.console.NumberFormats.formatFixed;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.spdi.cli.console.ProgressBar;
import org.spdi.cli.metrics.Metric;
import org.spdi.cli.rd.Sweep;
import org.spdi.cli.rd.codecs.Codec;
import org.spdi.cli.rd.codecs.SpdiCodec;
import org.spdi.cli.rd.results.Comparison;
import org.spdi.codec.Dictionary;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Mode;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Tune;
import org.spdi.metrics.BdRate;
import org.spdi.metrics.ScoreRange;

/** Measures the BD-rate of a trained dictionary against the bundled one, on held-out pictures. */
final class GainReport {
  private static final List<Double> QUALITIES = List.of(20.0, 50.0, 75.0, 90.0);

  /** A smaller BD-rate is within the sampling noise of a few pictures. */
  private static final double MIN_SIGNIFICANT_PERCENT = 0.5;

  private record GainCase(String label, Metric metric, Codec bundled, Codec trained) {}

  private final Dictionary dictionary;
  private final List<GainCase> cases = new ArrayList<>();
  private final List<OptionalDouble> bdRates = new ArrayList<>();

  GainReport(Dictionary dictionary) {
    this.dictionary = dictionary;
    if (dictionary.transformPart() != null) {
      addCase("transforms, PSNR tune, at equal PSNR", Mode.TRANSFORM, Tune.PSNR, Metric.PSNR);
      addCase(
          "transforms, visual tune, at equal MS-SSIM", Mode.TRANSFORM, Tune.VISUAL, Metric.MS_SSIM);
    }
    if (dictionary.atomsPart() != null) {
      addCase("atoms, PSNR tune, at equal PSNR", Mode.ATOMS, Tune.PSNR, Metric.PSNR);
    }
  }

  void measureBdRates(List<Picture> pictures, int threadCount, ProgressBar progressBar)
      throws IOException {
    float progressSpan = 1f / (cases.size() * pictures.size());
    for (GainCase testCase : cases) {
      List<Codec> codecs = List.of(testCase.bundled(), testCase.trained());
      Sweep sweep =
          new Sweep(codecs, Set.of(testCase.metric()), List.of(), threadCount, 0, progressBar);
      for (int i = 0; i < pictures.size(); i++) {
        float progressStart = (bdRates.size() * pictures.size() + i) * progressSpan;
        sweep.measureImage(
            "held-out picture " + (i + 1), pictures.get(i), progressStart, progressSpan);
      }
      Comparison comparison =
          new Comparison(
              sweep.getMeasurements(),
              testCase.bundled().name(),
              Map.of(testCase.metric(), new Comparison.RangeLimit(ScoreRange.ALL, true)),
              false);
      bdRates.add(
          comparison.computeBdRates(testCase.trained().name(), testCase.metric()).stream()
              .mapToDouble(BdRate::percent)
              .average());
    }
  }

  void printReport(PrintWriter out) {
    boolean hasGain = false;
    for (int i = 0; i < cases.size(); i++) {
      double percent = bdRates.get(i).orElse(Double.NaN);
      hasGain |= percent <= -MIN_SIGNIFICANT_PERCENT;
      String size = formatFixed(Math.abs(percent), 1) + (percent > 0 ? "% larger" : "% smaller");
      out.println(
          "  "
              + cases.get(i).label()
              + ": "
              + (Double.isNaN(percent)
                  ? "no BD-rate, since the images are too flat or too small"
                  : size));
    }
    if (!hasGain) {
      out.println("There is no gain. Use the bundled dictionary, or train on more images.");
    }
  }

  private void addCase(String label, Mode mode, Tune tune, Metric metric) {
    int effort = EncodeOptions.DEFAULT_EFFORT;
    cases.add(
        new GainCase(
            label,
            metric,
            new SpdiCodec(mode, tune, effort, null, QUALITIES, false),
            new SpdiCodec(mode, tune, effort, dictionary, QUALITIES, false)));
  }
}
