package org.spdi.cli.rd;

import static org.spdi.cli.metrics.MetricInputs.asRows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.spdi.cli.console.FileException;
import org.spdi.cli.console.Messages;
import org.spdi.cli.console.NumberFormats;
import org.spdi.cli.console.ProgressBar;
import org.spdi.cli.metrics.Metric;
import org.spdi.cli.rd.codecs.Codec;
import org.spdi.cli.rd.results.Measurement;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.work.Progress;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;
import org.spdi.metrics.MsSsim;
import org.spdi.metrics.Psnr;
import org.spdi.metrics.Ssimulacra2;

/** Measures images with every codec at every setting. */
public final class Sweep {
  private static final Region WARM_UP_REGION = new Region(0, 0, 256, 256);

  private record Trial(Codec codec, double setting) {}

  private final List<Codec> codecs;
  private final Set<Metric> metrics;
  private final int threadCount;
  private final double warmUpSeconds;
  private final ProgressBar bar;
  private final List<Measurement> measurements;
  private final Set<List<String>> completedTrials = new HashSet<>();
  private final Set<String> warmedCodecs = new HashSet<>();
  private final Set<String> failedSubjects = ConcurrentHashMap.newKeySet();

  /**
   * Creates a sweep that measures {@code metrics} and PSNR, and skips {@code earlierMeasurements}.
   */
  public Sweep(
      List<Codec> codecs,
      Set<Metric> metrics,
      List<Measurement> earlierMeasurements,
      int threadCount,
      double warmUpSeconds,
      ProgressBar bar) {
    this.codecs = codecs;
    this.metrics = metrics;
    this.threadCount = threadCount;
    this.warmUpSeconds = warmUpSeconds;
    this.bar = bar;
    measurements = new ArrayList<>(earlierMeasurements);
    earlierMeasurements.forEach(
        measurement ->
            completedTrials.add(
                List.of(measurement.codec(), measurement.setting(), measurement.getImageKey())));
  }

  /** Returns all results so far. */
  public List<Measurement> getMeasurements() {
    return measurements;
  }

  /** Returns whether a codec failed on an image. The other results are still valid. */
  boolean hasErrors() {
    return !failedSubjects.isEmpty();
  }

  /** Runs the remaining trials of an image, reporting progress from start to start + span. */
  public void measureImage(String image, Picture picture, float start, float span)
      throws IOException {
    String key = Measurement.getImageKey(image, picture.layout().bounds().pixels());
    List<Trial> trials = new ArrayList<>();
    for (Codec codec : codecs) {
      for (double setting : codec.settings()) {
        if (completedTrials.add(List.of(codec.name(), NumberFormats.formatDecimal(setting), key))) {
          trials.add(new Trial(codec, setting));
        }
      }
    }
    for (Trial trial : trials) {
      if (trial.codec().needsWarmUp() && warmedCodecs.add(trial.codec().name())) {
        warmUp(trial.codec(), picture);
      }
    }
    Measurement[] results = new Measurement[trials.size()];
    Progress subtask =
        new Progress() {
          @Override
          public void advanced(float fraction) {
            bar.advanced(start + span * fraction);
          }
        };
    new Workers(threadCount, subtask)
        .runJobs(
            trials.size(),
            () ->
                job -> {
                  Trial trial = trials.get(job);
                  try {
                    results[job] = measureTrial(trial, image, picture);
                  } catch (IOException | RuntimeException e) {
                    String subject = image + " with " + trial.codec().name();
                    if (failedSubjects.add(subject)) {
                      bar.printMessage(Messages.describeError(FileException.of(subject, e)));
                    }
                  }
                });
    Arrays.stream(results).filter(Objects::nonNull).forEach(measurements::add);
  }

  private Measurement measureTrial(Trial trial, String image, Picture picture) throws IOException {
    Codec.RoundTrip roundTrip = trial.codec().runRoundTrip(picture, trial.setting());
    SampleSource original = picture;
    SampleSource decoded = roundTrip.decoded();
    if (!decoded.layout().bounds().equals(original.layout().bounds())) {
      throw new IOException("the decoded image must have the size of the original");
    } else if (decoded.layout().colours() != original.layout().colours()) {
      original = PixelConversions.convertToRgb(Page.of(original)).samples();
      decoded = PixelConversions.convertToRgb(Page.of(decoded)).samples();
    }
    long pixels = picture.layout().bounds().pixels();
    return new Measurement(
        trial.codec().name(),
        NumberFormats.formatDecimal(trial.setting()),
        image,
        pixels,
        8.0 * roundTrip.bytes() / pixels,
        Map.of(
            Metric.PSNR,
            Psnr.compute(asRows(original), asRows(decoded)).decibels(),
            Metric.MS_SSIM,
            metrics.contains(Metric.MS_SSIM)
                ? MsSsim.toDecibels(MsSsim.compute(asRows(original), asRows(decoded)))
                : Double.NaN,
            Metric.SSIMULACRA2,
            metrics.contains(Metric.SSIMULACRA2)
                ? Ssimulacra2.compute(asRows(original), asRows(decoded))
                : Double.NaN),
        roundTrip.encodeSeconds(),
        roundTrip.decodeSeconds());
  }

  private void warmUp(Codec codec, Picture picture) {
    Picture crop = Picture.copyOf(picture, WARM_UP_REGION.intersect(picture.layout().bounds()));
    List<Double> settings = codec.settings();
    double deadline = Codec.getThreadCpuSeconds() + warmUpSeconds;
    try {
      for (int i = 0; i < 4 * settings.size() && Codec.getThreadCpuSeconds() < deadline; i++) {
        codec.runRoundTrip(crop, settings.get((settings.size() / 2 + i) % settings.size()));
      }
    } catch (IOException | RuntimeException e) {
      // The measurement itself will reproduce the error and report it.
    }
  }
}
