package org.spdi.codec.internal.transform.model;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.spdi.codec.picture.DictionaryException;
import org.spdi.codec.picture.FormatException;

/** The trained model of the transform layer. It is immutable and thread-safe. */
public final class TransformModel {
  public static final int MAX_BINARY_DEPTH = 4;
  public static final int MAX_TUNE_MODELS = 4;
  private static final int LOG_COUNT = BlockShape.MAX_LOG + 1;
  private static final int MAX_SHAPES = 15;

  /** Luma's shapes, and then chroma's. */
  public final List<ShapeModel> shapes;

  /** The maximum number of consecutive binary splits. */
  public final int maxBinaryDepth;

  /** The entropy models and filters of each tune. A layer's header selects one by index. */
  public final List<TuneModel> tuneModels;

  private final int[] shapeIndices = new int[2 * LOG_COUNT * LOG_COUNT];

  public TransformModel(List<ShapeModel> shapes, int maxBinaryDepth, List<TuneModel> tuneModels) {
    this.shapes = List.copyOf(shapes);
    this.maxBinaryDepth = maxBinaryDepth;
    this.tuneModels = List.copyOf(tuneModels);
    Arrays.fill(shapeIndices, -1);
    for (int i = 0; i < shapes.size(); i++) {
      BlockShape shape = shapes.get(i).shape;
      shapeIndices[getLookupIndex(shape.chroma, shape.logWidth, shape.logHeight)] = i;
      shapeIndices[getLookupIndex(shape.chroma, shape.logHeight, shape.logWidth)] = i;
    }
  }

  /** Parses a model. It keeps {@code bytes}, which must not be modified afterward. */
  public static TransformModel parse(byte[] bytes) throws FormatException {
    try {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      int maxBinaryDepth = readCount(in, 0, MAX_BINARY_DEPTH, "binary split depth");
      List<ShapeModel> shapes = new ArrayList<>();
      for (int planeType = 0; planeType < 2; planeType++) {
        for (int n = readCount(in, 1, MAX_SHAPES, "shape count"); n > 0; n--) {
          shapes.add(ShapeModel.read(in, planeType == 1));
        }
      }
      List<TuneModel> tuneModels = new ArrayList<>();
      for (int n = readCount(in, 1, MAX_TUNE_MODELS, "tune model count"); n > 0; n--) {
        tuneModels.add(TuneModel.read(in, shapes));
      }
      if (in.hasRemaining()) {
        throw new DictionaryException(
            "transform dictionary must have " + in.position() + " bytes, got " + bytes.length);
      }
      TransformModel model = new TransformModel(shapes, maxBinaryDepth, tuneModels);
      if (model.findShapeIndex(false, BlockShape.MAX_LOG, BlockShape.MAX_LOG) < 0
          || model.findShapeIndex(true, BlockShape.MAX_LOG, BlockShape.MAX_LOG) < 0) {
        throw new DictionaryException(
            "transform dictionary must have a 64x64 shape for luma and for chroma");
      }
      return model;
    } catch (BufferUnderflowException e) {
      throw new DictionaryException(
          "transform dictionary is truncated after " + bytes.length + " bytes");
    }
  }

  public byte[] toBytes() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(maxBinaryDepth);
    for (boolean chroma : new boolean[] {false, true}) {
      List<ShapeModel> planeShapes = shapes.stream().filter(s -> s.shape.chroma == chroma).toList();
      out.write(planeShapes.size());
      planeShapes.forEach(shape -> shape.write(out));
    }
    out.write(tuneModels.size());
    tuneModels.forEach(tuneModel -> tuneModel.write(out));
    return out.toByteArray();
  }

  /** Returns the index in {@link #shapes} of a block size in either orientation, or -1. */
  public int findShapeIndex(boolean chroma, int logWidth, int logHeight) {
    return shapeIndices[getLookupIndex(chroma, logWidth, logHeight)];
  }

  static int readCount(ByteBuffer in, int min, int max, String name) throws FormatException {
    int value = in.get() & 0xff;
    if (value < min || value > max) {
      throw new DictionaryException(
          "transform dictionary " + name + " must be " + min + " to " + max + ", got " + value);
    }
    return value;
  }

  private static int getLookupIndex(boolean chroma, int logWidth, int logHeight) {
    return ((chroma ? LOG_COUNT : 0) + logWidth) * LOG_COUNT + logHeight;
  }
}
