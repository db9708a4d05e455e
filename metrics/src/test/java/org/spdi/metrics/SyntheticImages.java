package org.spdi.metrics;

import java.util.Random;

/** Deterministic inputs, for which the tests hold other programs' scores. */
final class SyntheticImages {
  private SyntheticImages() {}

  /**
   * Returns gradients and a checkerboard, plus noise from 0 to {@code noise} 255ths of the range.
   */
  static ImageRows create(int width, int height, int channelCount, int bitDepth, int noise) {
    int maxSample = (1 << bitDepth) - 1;
    return new ImageRows(
        width,
        height,
        channelCount,
        bitDepth,
        (y, samples) -> {
          Random random = new Random(y * 0x9e3779b97f4a7c15L);
          for (int channel = 0; channel < channelCount; channel++) {
            for (int x = 0; x < width; x++) {
              int checker = (x / (7 + 6 * channel) + y / 19) % 2;
              int level = 20 + 90 * x / width + 20 * channel * y / height + 40 * checker;
              samples[channel][x] =
                  level * maxSample / 255 + random.nextInt(noise * maxSample / 255 + 1);
            }
          }
        });
  }
}
