package org.spdi.codec.internal.decode;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerDescriptor;
import org.spdi.codec.internal.dictionary.BundledModels;
import org.spdi.codec.internal.dictionary.UserDictionary;
import org.spdi.codec.internal.transform.model.TransformModel;

/** Loads the bundled or user model that a layer of one image names. */
public final class ModelLoader {
  private final ContainerReader image;
  private @Nullable UserDictionary offeredDictionary;
  private @Nullable UserDictionary userDictionary;

  ModelLoader(ContainerReader image) {
    this.image = image;
  }

  /** Sets the caller's dictionary, which is used if the image names it. */
  void offerDictionary(@Nullable UserDictionary offeredDictionary) {
    this.offeredDictionary = offeredDictionary;
  }

  public TransformModel loadTransformModel(LayerDescriptor descriptor) throws IOException {
    return descriptor.needsUserDictionary()
        ? getUserDictionary(descriptor).getTransformModel()
        : BundledModels.getTransformModel(descriptor.modelNumber());
  }

  public AtomsModel loadAtomsModel(LayerDescriptor descriptor) throws IOException {
    return descriptor.needsUserDictionary()
        ? getUserDictionary(descriptor).getAtomsModel()
        : BundledModels.getAtomsModel(descriptor.modelNumber());
  }

  // All layers of an image that need a user dictionary name the same one.
  private UserDictionary getUserDictionary(LayerDescriptor descriptor) throws IOException {
    if (userDictionary == null) {
      userDictionary =
          DictionaryLookup.findDictionary(descriptor.dictionaryHash(), offeredDictionary, image);
    }
    return userDictionary;
  }
}
