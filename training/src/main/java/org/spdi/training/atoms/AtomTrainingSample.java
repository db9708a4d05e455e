package org.spdi.training.atoms;

import java.util.Random;
import org.spdi.codec.internal.atoms.search.AtomsEncoder;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

/** A thumbnail or crop of a picture, with a byte budget that is typical for it. */
record AtomTrainingSample(Picture view, int maxBytes) {
  private static final int THUMBNAIL_SIDE = 192;
  private static final int CROP_SIDE = 256;

  /** Samples the whole picture as a thumbnail at 0.05 to 0.8 bpp, or a crop at 0.04 to 0.32. */
  static AtomTrainingSample drawRandom(Picture picture, Random random) {
    SampleLayout layout = picture.layout();
    int longer = Math.max(layout.width(), layout.height());
    int shorter = Math.min(layout.width(), layout.height());
    boolean thumbnail = random.nextBoolean();
    int factor = Math.min(shorter, thumbnail ? (longer + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE : 1);
    int width = Math.min(CROP_SIDE, layout.width() / factor);
    int height = Math.min(CROP_SIDE, layout.height() / factor);
    int left = random.nextInt(layout.width() - width * factor + 1);
    int top = random.nextInt(layout.height() - height * factor + 1);
    Picture view = new Picture(new SampleLayout(width, height, layout.colours(), 8, false));
    double scale = 255.0 / layout.maxSample() / factor / factor;
    for (int plane = 0; plane < layout.colours().planes(); plane++) {
      for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
          long sum = 0;
          for (int i = 0; i < factor * factor; i++) {
            sum +=
                picture.get(plane, left + x * factor + i % factor, top + y * factor + i / factor);
          }
          view.set(plane, x, y, (int) Math.round(sum * scale));
        }
      }
    }
    double bitsPerPixel =
        thumbnail ? 0.05 * (1 << random.nextInt(5)) : 0.04 * (1 << random.nextInt(4));
    return new AtomTrainingSample(
        view, 4 * AtomsEncoder.MIN_BYTES + (int) (bitsPerPixel * width * height / 8));
  }
}
