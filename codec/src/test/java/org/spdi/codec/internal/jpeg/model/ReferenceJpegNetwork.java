package org.spdi.codec.internal.jpeg.model;

import static java.lang.Math.abs;

/** "Network" of docs/format/jpeg-model.md, for the current block of a plane. */
final class ReferenceJpegNetwork {
  private final ReferencePlaneDecoder plane;
  private final ReferenceJpegBlock block;
  private final float[] state = new float[48];
  private float recent;
  private float last;

  ReferenceJpegNetwork(ReferencePlaneDecoder plane) {
    this.plane = plane;
    block = plane.block;
    for (int i = 0; i < 4; i++) {
      addRow(i, 0.0625f * plane.getStaticFeatures(4)[i]);
    }
    addRow(4, plane.borders % 2);
    addRow(5, plane.borders >> 1);
    addRow(6, compress(block.meanSum) - 1);
    addRow(7, compress(4 * block.means[0]) - 1);
    for (int i = 0; i < 4; i++) {
      addSigned(8, i, block.top[i] * plane.getInverse(1));
      addSigned(8, 4 + i, block.left[i] * plane.getInverse(1));
    }
    for (int side = 0; side < 2; side++) {
      for (int k = 1; k <= 20; k++) {
        int value = (side == 0 ? plane.above : plane.left).values[k];
        if (value != 0) {
          addSigned(24 + 42 * side, k, value);
        }
      }
    }
    for (int k = 0; k <= 20; k++) {
      for (int reference = 0; reference < 2; reference++) {
        float value =
            (reference == 0 ? 0.5f : 1) * block.references[reference][k] * plane.getInverse(k);
        if (abs(value) >= 0.25f) {
          addSigned(108 + 42 * reference, k, value);
        }
      }
    }
  }

  private static float compress(float x) {
    return (float) (Float.floatToRawIntBits(1 + x) - 0x3F800000) * 0x1p-24f;
  }

  private void addRow(int row, float weight) {
    for (int unit = 0; unit < 48; unit++) {
      state[unit] += weight * plane.model.rows[row][unit];
    }
  }

  private void addSigned(int firstRow, int index, float value) {
    addRow(firstRow + 2 * index + (value < 0 ? 1 : 0), compress(abs(value)));
  }

  private float[] computeOutputs(int slot, float... inputs) {
    float[] outputs = new float[12];
    for (int unit = 0; unit <= 48; unit++) {
      float hidden = unit < 48 ? state[unit] : 1;
      for (int i = 0; unit < 48 && i < inputs.length; i++) {
        hidden += inputs[i] * plane.model.rows[448 + 16 * slot + i][unit];
      }
      for (int j = 0; Float.floatToRawIntBits(hidden) >= 0 && j < 12; j++) {
        outputs[j] += hidden * plane.model.outputWeights[slot][j][unit];
      }
    }
    return outputs;
  }

  private static int getCorrection(float[] outputs) {
    return ReferenceValueDecoder.clamp((int) (2048 * outputs[0]), -16384, 16384);
  }

  int correctEnd(int diagonal, int k, int logit) {
    return logit
        + getCorrection(
            computeOutputs(
                63 + diagonal,
                1,
                logit * 0x1p-13f,
                recent,
                compress(abs(last) * plane.getInverse(k))));
  }

  /** Corrects the linear prediction of coefficient {@code k}, decodes it, and returns its mean. */
  float decodeCoefficient(int k, float linearMean, int linearLogScale) {
    int u = ReferencePlaneDecoder.getU(k);
    int v = ReferencePlaneDecoder.getV(k);
    boolean isFirst = plane.component == 0;
    float inverse = plane.getInverse(k);
    float half = 0.5f * inverse;
    float origin = k == 0 ? linearMean : 0;
    float[] terms = {
      0,
      linearMean - origin,
      block.top[u] * inverse,
      block.left[v] * inverse,
      plane.borders == 3 ? 0 : 0.5f * (plane.above.values[k] - origin),
      plane.borders == 3 ? 0 : 0.5f * (plane.left.values[k] - origin),
      block.getAmplitude(u, v - 1) * half,
      block.getAmplitude(u - 1, v) * half,
      last * half,
      isFirst ? block.getAmplitude(u - 1, v - 1) * half : plane.predictCross(k) * inverse,
      (isFirst ? block.getAmplitude(u, v - 2) : 0.25f * block.references[0][k]) * half,
      (isFirst ? block.getAmplitude(u - 2, v) : block.references[1][k]) * half
    };
    float[] outputs =
        computeOutputs(
            k,
            1,
            linearLogScale * 0x1p-12f,
            recent,
            compress(abs(last) * inverse),
            compress(4 * abs(terms[1])),
            compress(4 * abs(terms[2])),
            compress(4 * abs(terms[3])),
            compress(4 * block.means[k]),
            compress(2 * abs(terms[4])),
            compress(2 * abs(terms[5])),
            compress(2 * abs(terms[6])),
            compress(2 * abs(terms[7])),
            compress(ReferenceJpegBlock.sumAdjacent(block.top, u) * inverse),
            compress(ReferenceJpegBlock.sumAdjacent(block.left, v) * inverse),
            isFirst ? block.verticalCorrelation : compress(8 * abs(terms[9])),
            isFirst
                ? block.horizontalCorrelation
                : compress(4 * (abs(terms[10]) + abs(terms[11]))));
    float meanCorrection = outputs[1] * terms[1];
    for (int j = 2; j < 12; j++) {
      meanCorrection += outputs[j] * terms[j];
    }
    float mean = linearMean + meanCorrection;
    int logScale = linearLogScale + getCorrection(outputs);
    int value = plane.decodeValue(k, mean, logScale);
    recent =
        0.75f * recent
            + (compress(abs(value - mean))
                - compress(Float.intBitsToFloat(0x3F800000 + 4096 * logScale)));
    last = (float) value * plane.steps[k];
    if (value != 0) {
      addSigned(192, k, value);
      addSigned(320, k, value - mean);
    }
    return mean;
  }
}
