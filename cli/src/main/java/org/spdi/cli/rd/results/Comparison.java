package org.spdi.cli.rd.results;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.spdi.cli.metrics.Metric;
import org.spdi.metrics.BdRate;
import org.spdi.metrics.RateCurve;
import org.spdi.metrics.ScoreRange;

/** The measurements of several codecs, compared with those of an anchor codec. */
public final class Comparison {
  /** The measurements by codec name, and then by image key. */
  private final Map<String, Map<String, List<Measurement>>> results;

  private final String anchor;
  private final Map<Metric, RangeLimit> limits;
  private final boolean usesMeanCurves;
  private final Set<String> sharedImages = new HashSet<>();

  /**
   * The scores that a metric's BD-rates are integrated over.
   *
   * @param isShared whether {@code range} is narrowed to the scores that all codecs reach
   */
  public record RangeLimit(ScoreRange range, boolean isShared) {}

  /**
   * Creates a comparison by the metrics that are the keys of {@code limits}.
   *
   * @param usesMeanCurves whether to compare the mean curves, as papers do, or image by image
   */
  public Comparison(
      List<Measurement> measurements,
      String anchor,
      Map<Metric, RangeLimit> limits,
      boolean usesMeanCurves) {
    results =
        measurements.stream()
            .collect(
                groupingBy(
                    Measurement::codec,
                    LinkedHashMap::new,
                    groupingBy(Measurement::getImageKey, LinkedHashMap::new, toList())));
    this.anchor = anchor;
    this.limits = limits;
    this.usesMeanCurves = usesMeanCurves;
    List<String> anchorFirst = new ArrayList<>(results.keySet());
    anchorFirst.add(0, anchor);
    for (String codec : anchorFirst) {
      Set<String> imageKeys = getResults(codec).keySet();
      if (sharedImages.isEmpty() && !imageKeys.contains("")) {
        sharedImages.addAll(imageKeys);
      } else if (!Collections.disjoint(sharedImages, imageKeys)) {
        sharedImages.retainAll(imageKeys);
      }
    }
  }

  /** Returns the anchor's name. */
  public String getAnchor() {
    return anchor;
  }

  /** Returns the codecs that have several settings, in the order of their first measurements. */
  public List<String> listLossyCodecs() {
    return results.keySet().stream().filter(this::isLossy).toList();
  }

  /** Returns the metrics for which the anchor has a curve. */
  public List<Metric> listMetrics() {
    return limits.keySet().stream()
        .filter(
            metric ->
                getResults(anchor).values().stream()
                    .anyMatch(image -> !fitCurve(image, metric).getRange().isEmpty()))
        .toList();
  }

  /** Returns the bounds of a metric's BD-rates, before they are narrowed to the shared scores. */
  public ScoreRange getRange(Metric metric) {
    RangeLimit limit = limits.get(metric);
    return limit == null ? ScoreRange.ALL : limit.range();
  }

  /** Returns the number of images that all codecs have, which the mean curves cover. */
  public int getSharedImageCount() {
    return sharedImages.size();
  }

  /** Returns a codec's mean curve over the shared images. */
  public RateCurve fitMeanCurve(String codec, Metric metric) {
    // A setting that some image lacks would be a mean over other images than its neighbors.
    List<Measurement> complete = new ArrayList<>();
    for (List<Measurement> group :
        listSharedMeasurements(codec).stream().collect(groupingBy(Measurement::setting)).values()) {
      if (group.get(0).isMean()
          || group.stream().map(Measurement::getImageKey).distinct().count()
              == sharedImages.size()) {
        complete.addAll(group);
      }
    }
    return fitCurve(complete, metric);
  }

  /**
   * Returns the BD-rate on each image that a codec and the anchor share, or of their mean curves.
   */
  public List<BdRate> computeBdRates(String codec, Metric metric) {
    if (usesMeanCurves) {
      return computeBdRate(codec, metric, name -> fitMeanCurve(name, metric)).stream().toList();
    }
    List<BdRate> rates = new ArrayList<>();
    for (String image : getResults(codec).keySet()) {
      computeBdRate(
              codec,
              metric,
              name -> fitCurve(getResults(name).getOrDefault(image, List.of()), metric))
          .ifPresent(rates::add);
    }
    return rates;
  }

  /** Returns a codec's megapixels per CPU second over all its settings, or NaN. */
  public double computeSpeed(String codec, ToDoubleFunction<Measurement> seconds) {
    List<Measurement> timed =
        listSharedMeasurements(codec).stream()
            .filter(measurement -> seconds.applyAsDouble(measurement) >= 0)
            .toList();
    return timed.stream().mapToDouble(Measurement::pixels).sum()
        / timed.stream().mapToDouble(seconds).sum()
        / 1e6;
  }

  boolean usesMeanCurves() {
    return usesMeanCurves;
  }

  boolean usesSharedRange(Metric metric) {
    RangeLimit limit = limits.get(metric);
    return limit != null && limit.isShared();
  }

  Set<String> getCodecs() {
    return results.keySet();
  }

  boolean isLossy(String codec) {
    return getResults(codec).values().stream().anyMatch(image -> image.size() > 1);
  }

  List<Measurement> listMeasurements(String codec) {
    return getResults(codec).values().stream().flatMap(List::stream).toList();
  }

  List<Measurement> listSharedMeasurements(String codec) {
    return listMeasurements(codec).stream()
        .filter(
            measurement -> measurement.isMean() || sharedImages.contains(measurement.getImageKey()))
        .toList();
  }

  private Optional<BdRate> computeBdRate(
      String codec, Metric metric, Function<String, RateCurve> curves) {
    RateCurve anchorCurve = curves.apply(anchor);
    ScoreRange range = getRange(metric).intersect(anchorCurve.getRange());
    if (usesSharedRange(metric)) {
      range =
          findSharedRange(
              range,
              listLossyCodecs().stream().map(name -> curves.apply(name).getRange()).toList());
    }
    return BdRate.compute(curves.apply(codec), anchorCurve, range);
  }

  /** Intersects the ranges, widest first, except those that would leave the result empty. */
  private static ScoreRange findSharedRange(ScoreRange bounds, List<ScoreRange> ranges) {
    ScoreRange shared = bounds;
    for (ScoreRange range :
        ranges.stream()
            .map(bounds::intersect)
            .sorted(Comparator.comparingDouble(overlap -> overlap.low() - overlap.high()))
            .toList()) {
      if (!shared.intersect(range).isEmpty()) {
        shared = shared.intersect(range);
      }
    }
    return shared;
  }

  /** Returns the curve through the mean rate and the mean score of each setting. */
  private static RateCurve fitCurve(List<Measurement> measurements, Metric metric) {
    List<RateCurve.Sample> means = new ArrayList<>();
    for (List<Measurement> group :
        measurements.stream()
            .filter(measurement -> !Double.isNaN(measurement.getScore(metric)))
            .collect(groupingBy(Measurement::setting))
            .values()) {
      means.add(
          new RateCurve.Sample(
              group.stream().mapToDouble(Measurement::bpp).sum() / group.size(),
              group.stream().mapToDouble(measurement -> measurement.getScore(metric)).sum()
                  / group.size()));
    }
    return new RateCurve(means);
  }

  private Map<String, List<Measurement>> getResults(String codec) {
    return results.getOrDefault(codec, Map.of());
  }
}
