package org.spdi.cli.rd.results;

import static org.spdi.cli.console.NumberFormats.formatFixed;
import static org.spdi.cli.console.NumberFormats.formatPercentChange;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.spdi.cli.console.Table;
import org.spdi.cli.metrics.Metric;
import org.spdi.metrics.BdRate;

/** Formats a comparison as the tables of the console output and the report. */
public record ComparisonTables(Comparison comparison) {
  /** Returns the title of a metric's BD-rate table, which states a shared range of scores. */
  public String formatTitle(Metric metric) {
    String title =
        "BD-rate against "
            + comparison.getAnchor()
            + " by "
            + metric.getLabel()
            + (comparison.usesMeanCurves() ? ", of the mean curves" : "");
    List<BdRate> rates = comparison.computeBdRates(comparison.getAnchor(), metric);
    if (rates.isEmpty()) {
      return title + ", with no scores in the range; set one with --range";
    } else if (!comparison.usesSharedRange(metric)) {
      return title;
    }
    boolean variesByImage = rates.stream().map(BdRate::overlap).distinct().count() > 1;
    return title
        + ", over the shared range "
        + formatMeanOverlap(rates)
        + (variesByImage ? " (mean over the images)" : "");
  }

  /** Returns the BD-rates of the codecs that were measured by {@code metric}. */
  public Table buildRateTable(Metric metric) {
    Table table = new Table("codec", "BD-rate", "best", "worst", "images", "mean overlap");
    for (String codec : comparison.listLossyCodecs()) {
      List<Measurement> measurements = comparison.listMeasurements(codec);
      if (codec.equals(comparison.getAnchor())
          || measurements.stream()
              .allMatch(measurement -> Double.isNaN(measurement.getScore(metric)))) {
        continue;
      }
      List<BdRate> rates = comparison.computeBdRates(codec, metric);
      if (rates.isEmpty()) {
        table.addRow(
            codec,
            "",
            "",
            "",
            "0",
            comparison.listSharedMeasurements(codec).isEmpty() ? "other images" : "none");
        continue;
      }
      DoubleSummaryStatistics percent =
          rates.stream().mapToDouble(BdRate::percent).summaryStatistics();
      boolean usesMeans = comparison.usesMeanCurves();
      int imageCount = usesMeans ? comparison.getSharedImageCount() : rates.size();
      table.addRow(
          codec,
          formatPercentChange(percent.getAverage()),
          usesMeans ? "" : formatPercentChange(percent.getMin()),
          usesMeans ? "" : formatPercentChange(percent.getMax()),
          measurements.stream().anyMatch(Measurement::isMean) ? "" : String.valueOf(imageCount),
          formatMeanOverlap(rates));
    }
    return table;
  }

  /** Returns the speeds of every timed codec, and the mean size of those that have one setting. */
  public Table buildSpeedTable() {
    Table table = new Table("codec", "encode MP/s", "decode MP/s", "bits per pixel", "PSNR (dB)");
    for (String codec : comparison.getCodecs()) {
      List<Measurement> measurements = comparison.listSharedMeasurements(codec);
      double encodeSpeed = comparison.computeSpeed(codec, Measurement::encodeSeconds);
      double decodeSpeed = comparison.computeSpeed(codec, Measurement::decodeSeconds);
      double psnr = computeMean(measurements, measurement -> measurement.getScore(Metric.PSNR));
      boolean isLossless =
          measurements.stream()
              .allMatch(measurement -> Double.isInfinite(measurement.getScore(Metric.PSNR)));
      boolean hasCurve = comparison.isLossy(codec);
      if (!measurements.isEmpty() && (!hasCurve || Double.isFinite(encodeSpeed))) {
        table.addRow(
            codec,
            formatIfFinite(encodeSpeed, 2),
            formatIfFinite(decodeSpeed, 1),
            hasCurve ? "" : formatFixed(computeMean(measurements, Measurement::bpp), 3),
            hasCurve ? "" : isLossless ? "lossless" : formatIfFinite(psnr, 2));
      }
    }
    return table;
  }

  private static String formatMeanOverlap(List<BdRate> rates) {
    return formatFixed(computeMean(rates, rate -> rate.overlap().low()), 1)
        + " to "
        + formatFixed(computeMean(rates, rate -> rate.overlap().high()), 1);
  }

  private static <T> double computeMean(List<T> items, ToDoubleFunction<T> value) {
    return items.stream().mapToDouble(value).sum() / items.size();
  }

  private static String formatIfFinite(double value, int decimals) {
    return Double.isFinite(value) ? formatFixed(value, decimals) : "";
  }
}
