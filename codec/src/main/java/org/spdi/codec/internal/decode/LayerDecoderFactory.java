package org.spdi.codec.internal.decode;

import java.io.IOException;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerSet.CodedLayer;

/** Creates the decoder of a coded section. Only this class branches on the layer type. */
record LayerDecoderFactory(ContainerReader image, DecoderSettings settings, ModelLoader models) {
  LayerDecoder createDecoder(CodedLayer layer) throws IOException {
    return switch (layer.descriptor().layer()) {
      case TRANSFORM ->
          new TransformLayerDecoder(
              image, layer, settings, models.loadTransformModel(layer.descriptor()));
      case ATOMS -> new AtomsLayerDecoder(image, layer, settings, models);
      case LOSSLESS -> new LosslessLayerDecoder(image, layer, settings);
    };
  }
}
