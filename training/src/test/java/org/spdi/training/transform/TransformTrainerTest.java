package org.spdi.training.transform;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spdi.codec.internal.dictionary.BundledModels;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.TransformDecoder;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.search.TransformEncoder;
import org.spdi.codec.internal.transform.search.TransformSearchConfig;
import org.spdi.codec.internal.transform.search.TransformStream;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.Tune;
import org.spdi.codec.work.Progress;

class TransformTrainerTest {
  private static final Workers TWO_THREADS = new Workers(2, Progress.NONE);
  private static final float STEP = 14;

  @Test
  void trainingFromScratchReducesRdCost() throws IOException {
    TransformModel trained =
        new TransformTrainer(List.of(createStripes()), null, 5, 3).trainModel(null, TWO_THREADS);
    double initialCost = computeRdCost(InitialModel.createModel(new Random(5)), createStripes());
    double trainedCost = computeRdCost(trained, createStripes());
    assertTrue(trainedCost < 0.8 * initialCost, trainedCost + " is not 20% below " + initialCost);
  }

  @Test
  void resultIsIndependentOfThreadCountAndCheckpoints(@TempDir Path checkpointDirectory)
      throws IOException {
    TransformModel initial = BundledModels.getTransformModel(BundledModels.LATEST_MODEL_NUMBER);
    TransformTrainer trainer = new TransformTrainer(List.of(createStripes()), initial, 5, 1);
    byte[] trained = trainer.trainModel(checkpointDirectory, TWO_THREADS).toBytes();
    assertArrayEquals(trained, trainer.trainModel(null, Workers.SERIAL).toBytes());
    assertArrayEquals(trained, trainer.trainModel(checkpointDirectory, Workers.SERIAL).toBytes());
  }

  /** Returns diagonal stripes, which the DCT codes poorly and a learned predictor codes well. */
  private static Picture createStripes() {
    Picture picture = new Picture(new SampleLayout(192, 192, SampleLayout.Colours.RGB, 8, false));
    for (int plane = 0; plane < 3; plane++) {
      for (int y = 0; y < 192; y++) {
        for (int x = 0; x < 192; x++) {
          double wave = Math.sin(0.9 * (x + y)) + Math.sin(0.37 * (x + y) + plane);
          picture.set(plane, x, y, (int) (128 + 50 * wave));
        }
      }
    }
    return picture;
  }

  /** Returns the rate-distortion cost: squared error in steps, plus lambda times the bits. */
  private static double computeRdCost(TransformModel model, Picture picture) throws IOException {
    SampleLayout layout = picture.layout();
    TransformStream stream =
        new TransformEncoder(model, picture, Tune.PSNR, 5).encodeLayer(STEP, TWO_THREADS);
    Picture decoded = new Picture(layout);
    new TransformDecoder(model, layout, stream.header())
        .decode(stream.tiles()::get, layout.bounds(), decoded, TWO_THREADS);
    double cost = TransformSearchConfig.DEFAULT_LAMBDA * 8.0 * (double) stream.getByteCount();
    for (int plane = 0; plane < layout.planes(); plane++) {
      for (int y = 0; y < layout.height(); y++) {
        for (int x = 0; x < layout.width(); x++) {
          cost += Math.pow((picture.get(plane, x, y) - decoded.get(plane, x, y)) / STEP, 2);
        }
      }
    }
    return cost;
  }
}
