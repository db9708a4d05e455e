package org.spdi.codec.internal.transform;

import java.io.IOException;
import java.util.Random;
import org.spdi.codec.internal.dictionary.BundledModels;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.search.TransformStream;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/** Synthetic pictures with edges, gradients and noise, and helpers to decode and compare them. */
public final class SyntheticScenes {
  private SyntheticScenes() {}

  public static TransformModel loadModel() throws IOException {
    return BundledModels.getTransformModel(BundledModels.LATEST_MODEL_NUMBER);
  }

  public static SampleLayout createRandomLayout(Random random, int maxSide) {
    return new SampleLayout(
        1 + random.nextInt(maxSide),
        1 + random.nextInt(maxSide),
        random.nextInt(3) == 0 ? Colours.GREY : Colours.RGB,
        random.nextInt(3) == 0 ? 16 : 8,
        false);
  }

  public static Picture createScene(SampleLayout layout, Random random) {
    Picture picture = new Picture(layout);
    double[] frequencies = random.doubles(8, -0.15, 0.15).toArray();
    for (int y = 0; y < layout.height(); y++) {
      for (int x = 0; x < layout.width(); x++) {
        double stripe = Math.signum(Math.sin(frequencies[0] * x + frequencies[1] * y));
        double noise = random.nextGaussian() * (stripe > 0 ? 0.03 : 0.003);
        for (int plane = 0; plane < layout.planes(); plane++) {
          double wave = Math.sin(frequencies[2 + 2 * plane] * x + frequencies[3 + 2 * plane] * y);
          double value = 0.5 + 0.15 * stripe + 0.15 * wave + noise;
          picture.set(plane, x, y, (int) (Math.max(0, Math.min(value, 1)) * layout.maxSample()));
        }
      }
    }
    return picture;
  }

  public static Picture decode(TransformStream stream, SampleLayout layout, Workers workers)
      throws IOException {
    Picture picture = new Picture(layout);
    new TransformDecoder(loadModel(), layout, stream.header())
        .decode(stream.tiles()::get, layout.bounds(), picture, workers);
    return picture;
  }

  /** Returns the root mean squared error, in 8-bit units. */
  static double computeRmse(Picture a, Picture b) {
    SampleLayout layout = a.layout();
    double sum = 0;
    for (int plane = 0; plane < layout.planes(); plane++) {
      for (int y = 0; y < layout.height(); y++) {
        for (int x = 0; x < layout.width(); x++) {
          double difference = a.get(plane, x, y) - b.get(plane, x, y);
          sum += difference * difference;
        }
      }
    }
    return Math.sqrt(sum / layout.planes() / layout.bounds().pixels()) * 255 / layout.maxSample();
  }
}
