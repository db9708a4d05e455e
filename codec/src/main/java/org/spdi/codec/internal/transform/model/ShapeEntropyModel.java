package org.spdi.codec.internal.transform.model;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.picture.FormatException;

/**
 * The entropy model of one block shape.
 *
 * @param entropyNetwork computes the logits of a node's decisions from its decoded context
 * @param pruningNetwork predicts which splits and modes an encoder should try; decoders ignore it
 * @param feedback the contribution of each level's magnitude to the expected magnitudes of later
 *     ones
 * @param magnitudeWeights for each class and plane, each feature's contribution to the expected
 *     magnitudes
 */
public record ShapeEntropyModel(
    NeuralNetwork entropyNetwork,
    NeuralNetwork pruningNetwork,
    QuantizedMatrix feedback,
    List<QuantizedMatrix> magnitudeWeights) {
  /** The maximum number of features of the magnitude predictor. */
  public static final int MAX_FEATURES = 20;

  /** Returns the number of features of the magnitude predictor. */
  public static int getFeatureCount(BlockShape shape) {
    return shape.chroma ? MAX_FEATURES : 16;
  }

  static ShapeEntropyModel read(ByteBuffer in, ShapeModel model) throws FormatException {
    BlockShape shape = model.shape;
    NeuralNetwork entropyNetwork =
        NeuralNetwork.read(
            in,
            NetworkLayout.getEntropyInputCount(shape),
            NetworkLayout.getEntropyOutputCount(model));
    NeuralNetwork pruningNetwork =
        NeuralNetwork.read(
            in,
            NetworkLayout.getPruningInputCount(shape),
            NetworkLayout.getPruningOutputCount(model));
    QuantizedMatrix feedback =
        QuantizedMatrix.readPositive(in, shape.coefficientCount, shape.coefficientCount);
    List<QuantizedMatrix> magnitudeWeights = new ArrayList<>();
    for (int k = 0; k < model.classes.size() * shape.getPlaneCount(); k++) {
      magnitudeWeights.add(
          QuantizedMatrix.readPositive(in, getFeatureCount(shape), shape.coefficientCount));
    }
    return new ShapeEntropyModel(
        entropyNetwork, pruningNetwork, feedback, List.copyOf(magnitudeWeights));
  }

  void write(ByteArrayOutputStream out) {
    entropyNetwork.write(out);
    pruningNetwork.write(out);
    feedback.write(out);
    for (QuantizedMatrix weights : magnitudeWeights) {
      weights.write(out);
    }
  }
}
