package org.spdi.codec.internal.encode;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.container.LayerDescriptor;
import org.spdi.codec.internal.container.LayerType;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.dictionary.BundledModels;
import org.spdi.codec.internal.dictionary.UserDictionary;
import org.spdi.codec.internal.transform.model.TransformModel;

/** The models that an encode uses: the user's where there are any, and otherwise the bundled. */
public record ModelResolver(@Nullable UserDictionary userDictionary, boolean embedDictionary) {
  static final ModelResolver BUNDLED = new ModelResolver(null, false);

  TransformModel getTransformModel() throws IOException {
    return userDictionary != null && userDictionary.hasModel(LayerType.TRANSFORM)
        ? userDictionary.getTransformModel()
        : BundledModels.getTransformModel(BundledModels.LATEST_MODEL_NUMBER);
  }

  AtomsModel getAtomsModel() throws IOException {
    return userDictionary != null && userDictionary.hasModel(LayerType.ATOMS)
        ? userDictionary.getAtomsModel()
        : BundledModels.getAtomsModel(BundledModels.LATEST_MODEL_NUMBER);
  }

  /** Adds a layer's section, with a descriptor that names the model. */
  ImageCandidate addLayerSection(
      ImageCandidate candidate,
      SectionType type,
      LayerType layer,
      byte[] header,
      List<byte[]> tiles) {
    if (userDictionary == null || !userDictionary.hasModel(layer)) {
      return candidate.withSection(
          type, new LayerDescriptor(layer, BundledModels.LATEST_MODEL_NUMBER, 0, header), tiles);
    }
    LayerDescriptor descriptor =
        new LayerDescriptor(layer, LayerDescriptor.USER_MODEL, userDictionary.getHash(), header);
    return (embedDictionary ? candidate.withSection(userDictionary) : candidate)
        .withSection(type, descriptor, tiles);
  }
}
