package org.spdi.codec.internal.dictionary;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.dictionaries.BundledParts;

/** The models that come with this release. Each is parsed at its first use, and then shared. */
public final class BundledModels {
  /** The number of the models that the encoder uses. */
  public static final int LATEST_MODEL_NUMBER = 1;

  private static final Map<Integer, TransformModel> TRANSFORM = new HashMap<>();
  private static final Map<Integer, AtomsModel> ATOMS = new HashMap<>();

  private BundledModels() {}

  /** Returns the transform model with a number. */
  public static TransformModel getTransformModel(int number) throws IOException {
    synchronized (TRANSFORM) {
      TransformModel model = TRANSFORM.get(number);
      if (model == null) {
        model = TransformModel.parse(BundledParts.read("transform", number));
        TRANSFORM.put(number, model);
      }
      return model;
    }
  }

  /** Returns the atoms model with a number. */
  public static AtomsModel getAtomsModel(int number) throws IOException {
    synchronized (ATOMS) {
      AtomsModel model = ATOMS.get(number);
      if (model == null) {
        model = AtomsModel.parse(BundledParts.read("atoms", number));
        ATOMS.put(number, model);
      }
      return model;
    }
  }
}
