package org.spdi.codec.internal.jpeg.model;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.spdi.codec.picture.DictionaryException;
import org.spdi.dictionaries.BundledParts;

/** A pretrained model of JPEG coefficients. It is immutable, and threads share it. */
public final class JpegModel {
  /** The number of the model for the default effort. */
  public static final int FAST = 1;

  /** The number of the model that adds a network. */
  public static final int STRONG = 2;

  private static final Map<Integer, JpegModel> BUNDLED = new HashMap<>();

  private final PlaneModel lumaModel;
  private final PlaneModel chromaModel;

  /** Parses what the trainer wrote. */
  public JpegModel(byte[] bytes) {
    ByteBuffer input = ByteBuffer.wrap(bytes);
    lumaModel = new PlaneModel(input);
    chromaModel = new PlaneModel(input);
  }

  /** Returns the bundled model {@link #FAST} or {@link #STRONG}. */
  public static synchronized JpegModel load(int number) throws IOException {
    if (number != FAST && number != STRONG) {
      throw new DictionaryException(
          "JPEG model number must be 1 or 2 in this release, got " + number);
    }
    JpegModel model = BUNDLED.get(number);
    if (model == null) {
      model = new JpegModel(BundledParts.read("jpeg", number));
      BUNDLED.put(number, model);
    }
    return model;
  }

  PlaneModel getPlaneModel(int component) {
    return component == 0 ? lumaModel : chromaModel;
  }
}
