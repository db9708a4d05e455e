package org.spdi.cli.dictionary;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Dictionary;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.dictionary.BundledModels;
import org.spdi.codec.internal.transform.model.TransformModel;

/**
 * The models of both lossy layers: the user dictionary's where it has one, otherwise the bundled
 * one.
 */
public record DictionaryModels(@Nullable Dictionary userDictionary, int bundledVersion) {
  /** Returns the models that an encoder uses with a dictionary, or with none. */
  public static DictionaryModels of(@Nullable Dictionary userDictionary) {
    return new DictionaryModels(userDictionary, BundledModels.LATEST_MODEL_NUMBER);
  }

  /** Returns the transform layer's model. */
  public TransformModel loadTransformModel() throws IOException {
    byte[] modelBytes = userDictionary == null ? null : userDictionary.transformPart();
    return modelBytes == null
        ? BundledModels.getTransformModel(bundledVersion)
        : TransformModel.parse(modelBytes);
  }

  /** Returns the atoms layer's model. */
  public AtomsModel loadAtomsModel() throws IOException {
    byte[] modelBytes = userDictionary == null ? null : userDictionary.atomsPart();
    return modelBytes == null
        ? BundledModels.getAtomsModel(bundledVersion)
        : AtomsModel.parse(modelBytes);
  }
}
