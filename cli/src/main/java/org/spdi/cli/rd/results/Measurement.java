package org.spdi.cli.rd.results;

import java.text.Normalizer;
import java.util.Map;
import org.spdi.cli.metrics.Metric;

/**
 * One codec's result at one setting. A value that was not measured is NaN.
 *
 * @param image the image's name, which is empty in a published mean, where pixels are 0
 * @param bpp bits per pixel
 */
public record Measurement(
    String codec,
    String setting,
    String image,
    long pixels,
    double bpp,
    Map<Metric, Double> scores,
    double encodeSeconds,
    double decodeSeconds) {

  /** Returns a score, or NaN. */
  public double getScore(Metric metric) {
    return scores.getOrDefault(metric, Double.NaN);
  }

  /** Returns whether this is a mean over images that are not named. */
  public boolean isMean() {
    return pixels == 0;
  }

  /** Returns a key for the image. A downscaled copy with the same name has a different key. */
  public String getImageKey() {
    return isMean() ? "" : getImageKey(image, pixels);
  }

  /** Returns the key of an image with this name and pixel count. */
  public static String getImageKey(String image, long pixels) {
    return Normalizer.normalize(image, Normalizer.Form.NFC) + "/" + pixels;
  }
}
