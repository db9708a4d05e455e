package org.spdi.cli.rd;

import static org.spdi.cli.console.Arguments.checkArgument;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.metrics.Metric;
import org.spdi.cli.rd.results.Comparison;
import org.spdi.cli.rd.results.Comparison.RangeLimit;
import org.spdi.cli.rd.results.Measurement;
import org.spdi.metrics.ScoreRange;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code rd} that control how results are compared. */
final class ComparisonOptions {
  private static final String DEFAULT_ANCHOR = "jdk-jpeg";
  // Below 30 images are unusable, and above 85 differences in score are hardly visible.
  private static final ScoreRange DEFAULT_SSIMULACRA2_RANGE = new ScoreRange(30, 85);

  private static final Pattern RANGE_PATTERN =
      Pattern.compile("(?:(.+)=)?(-?\\d+(?:\\.\\d+)?),(-?\\d+(?:\\.\\d+)?)");

  @Option(
      names = "--anchor",
      paramLabel = "CODEC",
      description = "The reference codec of BD-rates (default: jdk-jpeg, or else the first peer).")
  private @Nullable String anchor;

  @Option(
      names = "--metric",
      split = ",",
      paramLabel = "METRIC",
      converter = MetricConverter.class,
      description = "psnr, ms-ssim or ssimulacra2 (default: all).")
  private List<Metric> metrics = List.of(Metric.values());

  @Option(
      names = "--range",
      paramLabel = "[METRIC=]LOW,HIGH",
      hideParamSyntax = true,
      description =
          "The scores that BD-rates cover, such as psnr=30,42. Repeatable (default: those that"
              + " all codecs reach, within 30,85 for ssimulacra2).")
  private List<String> ranges = List.of();

  @Option(
      names = "--mean",
      description =
          "Compare the curves of means over the images, as papers do, and not image by image."
              + " Published curves (codec, bpp, metric) need it.")
  private boolean usesMeanCurves;

  @Option(
      names = "--show",
      split = ",",
      paramLabel = "CODEC",
      description = "Report only these codecs, in this order, and the anchor.")
  private List<String> reportedCodecs = List.of();

  /** Returns the metrics, each with the range of scores for its BD-rates. */
  Map<Metric, RangeLimit> parseRanges(CommandSpec command) {
    Map<Metric, RangeLimit> limits = new EnumMap<>(Metric.class);
    EnumSet.copyOf(metrics)
        .forEach(
            metric ->
                limits.put(
                    metric,
                    new RangeLimit(
                        metric == Metric.SSIMULACRA2 ? DEFAULT_SSIMULACRA2_RANGE : ScoreRange.ALL,
                        true)));
    for (String text : ranges) {
      Matcher matcher = RANGE_PATTERN.matcher(text);
      checkArgument(
          command, matcher.matches(), "--range must be like ssimulacra2=30,85, got " + text);
      checkArgument(
          command,
          matcher.group(1) != null || limits.size() == 1,
          "--range needs its metric, as in psnr=" + text);
      ScoreRange range =
          new ScoreRange(
              Double.parseDouble(matcher.group(2)), Double.parseDouble(matcher.group(3)));
      checkArgument(command, !range.isEmpty(), "--range must have LOW < HIGH, got " + text);
      limits.put(
          matcher.group(1) == null ? metrics.get(0) : Metric.parseName(matcher.group(1)),
          new RangeLimit(range, false));
    }
    return limits;
  }

  /** Throws if an option names a codec that will have no results. */
  void checkCodecs(List<String> codecs, List<Measurement> imported) throws IOException {
    List<String> requestedCodecs = new ArrayList<>(reportedCodecs);
    if (anchor != null) {
      requestedCodecs.add(anchor);
    }
    for (String codec : requestedCodecs) {
      if (!codecs.contains(codec)) {
        throw new IOException(
            "no codec is called '" + codec + "'; there are " + String.join(", ", codecs));
      }
    }
    for (Measurement measurement : imported) {
      if (measurement.isMean() && !usesMeanCurves) {
        throw new IOException(measurement.codec() + " is a curve of means, so it needs --mean");
      }
    }
  }

  /** Returns whether a codec is reported. */
  boolean isReported(String codec) {
    return reportedCodecs.isEmpty() || reportedCodecs.contains(codec) || codec.equals(anchor);
  }

  Comparison createComparison(CommandSpec command, List<Measurement> allMeasurements)
      throws IOException {
    List<Measurement> measurements =
        new ArrayList<>(
            allMeasurements.stream()
                .filter(measurement -> isReported(measurement.codec()))
                .toList());
    if (measurements.isEmpty()) {
      throw new IOException("there are no results to compare");
    }
    measurements.sort(
        Comparator.comparingInt(
            measurement ->
                (reportedCodecs.indexOf(measurement.codec()) + reportedCodecs.size() + 1)
                    % (reportedCodecs.size() + 1)));
    String selectedAnchor = anchor;
    if (selectedAnchor == null) {
      List<String> lossy = new Comparison(measurements, "", Map.of(), false).listLossyCodecs();
      selectedAnchor =
          lossy.stream()
              .min(
                  Comparator.comparingInt(
                      codec -> codec.equals(DEFAULT_ANCHOR) ? 0 : codec.startsWith("spdi") ? 2 : 1))
              .orElse(measurements.get(0).codec());
    }
    return new Comparison(measurements, selectedAnchor, parseRanges(command), usesMeanCurves);
  }

  static final class MetricConverter implements ITypeConverter<Metric> {
    @Override
    public Metric convert(String name) {
      try {
        return Metric.parseName(name);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
