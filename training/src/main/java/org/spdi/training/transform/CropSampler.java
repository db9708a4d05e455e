package org.spdi.training.transform;

import java.util.List;
import java.util.Random;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

/** Samples random crops from pictures, with probabilities in proportion to their pixel counts. */
final class CropSampler {
  static final int CROP_SIDE = 320;

  private final List<Picture> pictures;
  private final boolean augments;
  private final long totalWeight;

  /** The maximum weight of a picture, in pixels. */
  private final long maxWeight;

  /**
   * Creates a sampler whose crops are randomly mirrored.
   *
   * @param augments whether crops are also transposed and resampled. That generalizes from few
   *     pictures, but removes the statistics that are specific to a collection.
   */
  CropSampler(List<Picture> pictures, boolean augments) {
    this.pictures = pictures;
    this.augments = augments;
    long[] sizes =
        pictures.stream().mapToLong(p -> p.layout().bounds().pixels()).sorted().toArray();
    // Cap weights at the median, so that a few large pictures do not dominate a collection.
    maxWeight = augments ? Long.MAX_VALUE : sizes[(sizes.length - 1) / 2];
    totalWeight = pictures.stream().mapToLong(this::getWeight).sum();
  }

  long getTotalWeight() {
    return totalWeight;
  }

  Picture sampleCrop(Random random) {
    long remainingWeight = random.nextLong(totalWeight);
    int index = 0;
    while ((remainingWeight -= getWeight(pictures.get(index))) >= 0) {
      index++;
    }
    Picture picture = pictures.get(index);
    SampleLayout layout = picture.layout();
    // Upsampled crops resemble camera originals, and downsampled crops resemble thumbnails.
    double sourceStride =
        augments && random.nextInt(5) < 2 ? StrictMath.pow(2, random.nextDouble(-1, 0.6)) : 1;
    int width = (int) Math.max(1, Math.min(CROP_SIDE, layout.width() / sourceStride));
    int height = (int) Math.max(1, Math.min(CROP_SIDE, layout.height() / sourceStride));
    int[][] columnTaps = createAxisTaps(layout.width(), width, sourceStride, random);
    int[][] rowTaps = createAxisTaps(layout.height(), height, sourceStride, random);
    boolean transposed = augments && random.nextInt(3) == 0;
    Picture crop =
        new Picture(
            new SampleLayout(
                transposed ? height : width,
                transposed ? width : height,
                layout.colours(),
                layout.depth(),
                false));
    for (int plane = 0; plane < layout.colours().planes(); plane++) {
      for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
          crop.set(
              plane,
              transposed ? y : x,
              transposed ? x : y,
              interpolateSample(picture, plane, columnTaps[x], rowTaps[y]));
        }
      }
    }
    return crop;
  }

  private long getWeight(Picture picture) {
    return Math.min(picture.layout().bounds().pixels(), maxWeight);
  }

  /**
   * Returns each output pixel's taps along one axis: pairs of source index and weight, in 1/1024.
   */
  private int[][] createAxisTaps(int sourceLength, int count, double sourceStride, Random random) {
    int first = random.nextInt(Math.max(1, sourceLength - (int) (count * sourceStride) + 1));
    boolean mirrored = random.nextBoolean();
    int[][] taps = new int[count][];
    for (int i = 0; i < count; i++) {
      double position = first + (mirrored ? count - 1 - i : i) * sourceStride;
      int baseIndex = (int) position;
      taps[i] =
          sourceStride == 1
              ? new int[] {baseIndex, 1024}
              : createCubicTaps(baseIndex, position - baseIndex, sourceLength);
    }
    return taps;
  }

  private static int[] createCubicTaps(int baseIndex, double t, int sourceLength) {
    int previousWeight = (int) Math.round(-512 * t * (1 - t) * (1 - t));
    int nextWeight = (int) Math.round(512 * t * (1 + t * (4 - 3 * t)));
    int afterNextWeight = (int) Math.round(-512 * t * t * (1 - t));
    int[] taps = {
      baseIndex - 1,
      previousWeight,
      baseIndex,
      1024 - previousWeight - nextWeight - afterNextWeight,
      baseIndex + 1,
      nextWeight,
      baseIndex + 2,
      afterNextWeight
    };
    for (int k = 0; k < taps.length; k += 2) {
      taps[k] = FastMath.clamp(taps[k], 0, sourceLength - 1);
    }
    return taps;
  }

  private static int interpolateSample(
      Picture picture, int plane, int[] columnTaps, int[] rowTaps) {
    long sum = 1 << 19;
    for (int j = 0; j < rowTaps.length; j += 2) {
      for (int i = 0; i < columnTaps.length; i += 2) {
        sum +=
            (long) rowTaps[j + 1]
                * columnTaps[i + 1]
                * picture.get(plane, columnTaps[i], rowTaps[j]);
      }
    }
    return FastMath.clamp((int) (sum >> 20), 0, picture.layout().maxSample());
  }
}
