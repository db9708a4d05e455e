package org.spdi.codec.internal.transform.model;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import org.spdi.codec.picture.FormatException;

/**
 * A network with one hidden ReLU layer. The last row of each matrix is its bias.
 *
 * @param hidden the hidden layer's weights, with a row for each input
 * @param output the output layer's weights, with a row for each hidden unit
 */
public record NeuralNetwork(QuantizedMatrix hidden, QuantizedMatrix output) {
  public static final int MAX_UNITS = 128;

  static NeuralNetwork read(ByteBuffer in, int inputCount, int outputCount) throws FormatException {
    int unitCount = TransformModel.readCount(in, 1, MAX_UNITS, "hidden unit count");
    return new NeuralNetwork(
        QuantizedMatrix.readSigned(in, inputCount + 1, unitCount),
        QuantizedMatrix.readSigned(in, unitCount + 1, outputCount));
  }

  void write(ByteArrayOutputStream out) {
    out.write(getUnitCount());
    hidden.write(out);
    output.write(out);
  }

  public int getInputCount() {
    return hidden.getHeight() - 1;
  }

  public int getUnitCount() {
    return hidden.getWidth();
  }

  public int getOutputCount() {
    return output.getWidth();
  }
}
