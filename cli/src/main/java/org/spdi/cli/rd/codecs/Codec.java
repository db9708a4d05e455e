package org.spdi.cli.rd.codecs;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleSource;

/** An encoder and its decoder, with all settings fixed but one. Each runs on one thread. */
public interface Codec {
  /** The size of a real file, its decoded samples, and the CPU seconds of each step. */
  record RoundTrip(long bytes, SampleSource decoded, double encodeSeconds, double decodeSeconds) {}

  /** The settings that give the smallest and the largest files, and the finest step between. */
  record SettingRange(double smallest, double largest, double step) {}

  /** Returns the name in tables and CSV files. */
  String name();

  /** Returns the settings of a sweep. A codec that has only one is not lossy, or not adjustable. */
  List<Double> settings();

  /** Returns the range of the setting. */
  SettingRange settingRange();

  /** Encodes and decodes 8-bit gray or RGB. */
  RoundTrip runRoundTrip(Picture picture, double setting) throws IOException;

  /** Returns whether the codec runs in this JVM, and so is slow until it has been compiled. */
  default boolean needsWarmUp() {
    return true;
  }

  /** Returns the round trip whose size is nearest to {@code bytes}, by bisection. */
  default RoundTrip runAtSize(Picture picture, long bytes) throws IOException {
    SettingRange settingRange = settingRange();
    double step =
        Math.copySign(settingRange.step(), settingRange.largest() - settingRange.smallest());
    long low = 0;
    long high = Math.round((settingRange.largest() - settingRange.smallest()) / step);
    RoundTrip best = null;
    do {
      long middle = (low + high) / 2;
      RoundTrip roundTrip = runRoundTrip(picture, settingRange.smallest() + middle * step);
      if (best == null || Math.abs(roundTrip.bytes() - bytes) < Math.abs(best.bytes() - bytes)) {
        best = roundTrip;
      }
      if (roundTrip.bytes() < bytes) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    } while (low <= high && Math.abs(best.bytes() - bytes) > bytes / 200);
    return best;
  }

  /** Returns the CPU time that this thread has used. */
  static double getThreadCpuSeconds() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
  }
}
