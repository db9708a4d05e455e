package org.spdi.training.transform;

import static org.spdi.codec.internal.transform.model.FilterModel.EDGE_CLASS_COUNT;
import static org.spdi.codec.internal.transform.model.FilterModel.EDGE_TERM_COUNT;
import static org.spdi.codec.internal.transform.model.FilterModel.MAX_DEBLOCKING_LENGTH;

import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.transform.block.BlockInfo;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.filter.DeblockingFilter;
import org.spdi.codec.internal.transform.filter.RestorationFilter;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.picture.Region;

/** One plane's training data for the deblocking and restoration filters. Errors are in steps. */
final class FilterSamples {
  /** One 4x4 unit in this many becomes an example. */
  private static final int EXAMPLE_STRIDE = 7;

  /**
   * For each class and term, its products with the terms and with the errors at each distance, and
   * then the number of lines.
   */
  final double[][] deblockingMoments =
      new double[EDGE_CLASS_COUNT * EDGE_TERM_COUNT][EDGE_TERM_COUNT + MAX_DEBLOCKING_LENGTH + 1];

  final List<RestorationExample> restorationExamples = new ArrayList<>();

  /** The squared error of a 4x4 unit, as a quadratic form in the network's outputs. */
  @SuppressWarnings("ArrayRecordComponent") // Examples are never compared.
  record RestorationExample(float[] inputs, float[][] moments)
      implements NetworkTrainer.TrainingExample {
    @Override
    public void backpropagateLoss(NetworkTrainer trainer) {
      int outputCount = moments.length - 1;
      float[] outputs = new float[outputCount + 1];
      trainer.computeOutputs(0, outputCount, outputs);
      outputs[outputCount] = -1;
      VectorMath.combineRows(trainer.scratch, moments, outputs, outputCount + 1, outputCount + 1);
      trainer.backpropagate(0, outputCount, trainer.scratch);
    }
  }

  /**
   * Deblocks a plane of the tile buffer, and accumulates the moments of its errors at block edges.
   */
  void sampleDeblocking(TileState tile, TileBuffer source, int plane, Region bounds) {
    float[] sourcePixels = source.planes[plane];
    double weight = 1 / (tile.quantizer.baseStep * (double) tile.quantizer.baseStep);
    float[] pixels = tile.buffer.planes[plane];
    new DeblockingFilter(tile, plane) {
      @Override
      protected void filterSide(int row, int radius, int offset, int normalStride, int edgeStride) {
        for (int line = 0; line < BlockInfo.UNIT_SIDE; line++) {
          for (int k = 0; k < EDGE_TERM_COUNT; k++) {
            double term = weight * terms[line * EDGE_TERM_COUNT + k];
            double[] sums = deblockingMoments[row + k];
            sums[EDGE_TERM_COUNT + MAX_DEBLOCKING_LENGTH]++;
            for (int j = 0; j < EDGE_TERM_COUNT; j++) {
              sums[j] += term * terms[line * EDGE_TERM_COUNT + j];
            }
            for (int distance = 0, i = offset + line * edgeStride;
                distance < radius;
                distance++, i += normalStride) {
              sums[EDGE_TERM_COUNT + distance] += term * (sourcePixels[i] - pixels[i]);
            }
          }
        }
        super.filterSide(row, radius, offset, normalStride, edgeStride);
      }
    }.beginRegion(bounds).filterUntil(bounds.bottom());
  }

  /** Adds examples from the {@code strip} that {@code filter} has just processed in this plane. */
  void sampleRestoration(
      TileState tile, TileBuffer source, int plane, RestorationFilter filter, Region strip) {
    int outputCount = tile.tuneModel.filters().get(plane).restorationNetwork().getOutputCount();
    int columns = strip.width() / BlockInfo.UNIT_SIDE;
    int unitCount = columns * strip.height() / BlockInfo.UNIT_SIDE;
    float[][][] signals = new float[outputCount][RestorationFilter.UNIT_PIXELS][unitCount];
    for (int k = 0; k < outputCount; k++) {
      for (int pixel = 0; pixel < RestorationFilter.UNIT_PIXELS; pixel++) {
        filter.computeSignal(plane, k, pixel, signals[k][pixel]);
      }
    }
    float[][] vectors = new float[RestorationFilter.UNIT_PIXELS][outputCount + 1];
    for (int unit = strip.y() % EXAMPLE_STRIDE; unit < unitCount; unit += EXAMPLE_STRIDE) {
      int x = strip.x() + unit % columns * BlockInfo.UNIT_SIDE;
      int y = strip.y() + unit / columns * BlockInfo.UNIT_SIDE;
      float inverseStep =
          1 / tile.quantizer.getStep(BlockInfo.getDeltaQp(tile.buffer.getBlockInfo(plane, x, y)));
      for (int pixel = 0; pixel < RestorationFilter.UNIT_PIXELS; pixel++) {
        for (int k = 0; k < outputCount; k++) {
          vectors[pixel][k] = RestorationFilter.WEIGHT_UNIT * inverseStep * signals[k][pixel][unit];
        }
        int offset =
            source.getPixelIndex(x + pixel % BlockInfo.UNIT_SIDE, y + pixel / BlockInfo.UNIT_SIDE);
        vectors[pixel][outputCount] =
            inverseStep * (source.planes[plane][offset] - tile.buffer.planes[plane][offset]);
      }
      float[][] stripInputs = filter.getInputs(plane);
      float[] inputs = new float[stripInputs.length];
      for (int j = 0; j < inputs.length; j++) {
        inputs[j] = stripInputs[j][unit];
      }
      restorationExamples.add(new RestorationExample(inputs, computeMoments(vectors)));
    }
  }

  private static float[][] computeMoments(float[][] vectors) {
    float[][] columns = VectorMath.transpose(vectors);
    float[][] moments = new float[columns.length][columns.length];
    for (int k = 0; k < columns.length; k++) {
      VectorMath.combineRows(moments[k], vectors, columns[k], vectors.length, columns.length);
    }
    return moments;
  }
}
