package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.addScaled;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.exp2;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.tabulate;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parses a valid model, as transform-dictionary.md specifies. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
final class ReferenceModel {
  private static final float[] POWER = tabulate(256, e -> e == 0 ? 0 : exp2((e - 200) / 8.0));

  final int maxBinaryDepth;
  final List<ReferenceTuneModel> tuneModels = new ArrayList<>();
  private final List<ReferenceShape> shapes = new ArrayList<>();
  private final ByteBuffer in;

  ReferenceModel(byte[] bytes) {
    in = ByteBuffer.wrap(bytes);
    maxBinaryDepth = readU8();
    for (int planeType = 0; planeType < 2; planeType++) {
      for (int n = readU8(); n > 0; n--) {
        shapes.add(readShape(planeType == 1));
      }
    }
    for (int n = readU8(); n > 0; n--) {
      tuneModels.add(readTuneModel());
    }
    if (in.hasRemaining()) {
      throw new IllegalArgumentException("the model has " + in.remaining() + " trailing bytes");
    }
  }

  /** Returns the shapes of a plane type that have this size. The last one is used. */
  List<ReferenceShape> findShapes(boolean chroma, int width, int height) {
    return shapes.stream()
        .filter(
            s ->
                s.chroma == chroma
                    && s.width == Math.max(width, height)
                    && s.height == Math.min(width, height))
        .toList();
  }

  private ReferenceShape readShape(boolean chroma) {
    ReferenceShape shape = new ReferenceShape(1 << readU8(), 1 << readU8(), chroma);
    int lowFrequencyCount = shape.getLowFrequencyCount();
    for (int n = readU8(); n > 0; n--) {
      shape.classes.add(
          new ReferenceShape.ReferenceClass(
              readSigned(shape.getReferenceCount(), lowFrequencyCount),
              readSigned(lowFrequencyCount, lowFrequencyCount),
              readPositive(1, lowFrequencyCount)[0],
              in.get(),
              in.get()));
    }
    for (int n = readU8(); n > 0; n--) {
      shape.childCounts.add(readU8());
    }
    for (int n = shape.getModeCount(); n > 0; n--) {
      shape.leafModes.add(readU8());
    }
    return shape;
  }

  private ReferenceTuneModel readTuneModel() {
    ReferenceTuneModel tuneModel = new ReferenceTuneModel(new HashMap<>(), new ArrayList<>());
    for (ReferenceShape shape : shapes) {
      int inputs = shape.chroma ? 48 : 32;
      ReferenceNetwork entropyNetwork =
          readNetwork(inputs, shape.getCodedFlagsOutput(shape.getModeCount()) + 2);
      readNetwork(
          inputs + 28, 4 + shape.getModeCount()); // The pruning network, which decoders ignore.
      float[][] feedback = readPositive(shape.getCoefficientCount(), shape.getCoefficientCount());
      List<float[][]> magnitudeWeights = new ArrayList<>();
      for (int n = shape.classes.size() * shape.getPlaneCount(); n > 0; n--) {
        magnitudeWeights.add(readPositive(shape.chroma ? 20 : 16, shape.getCoefficientCount()));
      }
      tuneModel.shapes.put(shape, new ShapeTables(entropyNetwork, feedback, magnitudeWeights));
    }
    for (int plane = 0; plane < 3; plane++) {
      float[][] tokens = readPositive(1024, 16);
      float[][] ends = readPositive(64, 2);
      float[][] deblockingWeights = readSigned(576, 12);
      List<ReferenceTap> taps = new ArrayList<>();
      for (int n = readU8(); n > 0; n--) {
        taps.add(new ReferenceTap(readU8() - 3, readU8(), readU8()));
      }
      ReferenceNetwork restorationNetwork =
          plane == 0 ? readNetwork(14, taps.size()) : readNetwork(18, taps.size() + 3);
      tuneModel.planes.add(
          new PlaneTables(tokens, ends, deblockingWeights, taps, restorationNetwork));
    }
    return tuneModel;
  }

  private ReferenceNetwork readNetwork(int inputs, int outputs) {
    int units = readU8();
    return new ReferenceNetwork(readSigned(inputs + 1, units), readSigned(units + 1, outputs));
  }

  private float[][] readSigned(int rows, int columns) {
    float[][] matrix = new float[rows][columns];
    for (float[] row : matrix) {
      float scale = POWER[readU8()] / 16129;
      for (int i = 0; i < columns; i++) {
        int c = in.get();
        row[i] = scale * (c * Math.abs(c));
      }
    }
    return matrix;
  }

  private float[][] readPositive(int rows, int columns) {
    float[][] matrix = new float[rows][];
    for (int i = 0; i < rows; i++) {
      matrix[i] = tabulate(columns, column -> POWER[readU8()]);
    }
    return matrix;
  }

  private int readU8() {
    return in.get() & 0xff;
  }

  record ReferenceTuneModel(Map<ReferenceShape, ShapeTables> shapes, List<PlaneTables> planes) {}

  record ShapeTables(
      ReferenceNetwork entropyNetwork, float[][] feedback, List<float[][]> magnitudeWeights) {}

  record PlaneTables(
      float[][] tokens,
      float[][] ends,
      float[][] deblockingWeights,
      List<ReferenceTap> taps,
      ReferenceNetwork restorationNetwork) {}

  record ReferenceTap(int dx, int dy, int clip) {}

  record ReferenceNetwork(float[][] hidden, float[][] output) {
    float[] computeHiddenLayer(float[] inputs) {
      float[] units = hidden[hidden.length - 1].clone();
      for (int i = 0; i < hidden.length - 1; i++) {
        addScaled(units, inputs[i], hidden[i]);
      }
      return units;
    }

    float[] getOutputBias() {
      return output[output.length - 1];
    }
  }
}
