package org.spdi.codec.internal.transform.block;

import java.util.Arrays;
import org.spdi.codec.internal.transform.model.FilterModel;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.model.TuneModel;

/** The state that all blocks of the current tile share. */
public final class TileState {
  public final TransformModel model;
  public final TuneModel tuneModel;
  public final Quantizer quantizer;
  public final TileBuffer buffer;

  /** Whether the deblocking filter runs. */
  public final boolean deblocking;

  /** One sample for each plane, which replaces the reference samples of the first block. */
  public final float[] baseSamples = new float[TuneModel.PLANE_COUNT];

  /** For each plane, the tile's offset to each output of the restoration network. */
  public final int[][] corrections = new int[TuneModel.PLANE_COUNT][FilterModel.MAX_OUTPUTS];

  /** For each shape, the adaptive bias of each output of its entropy network. */
  final float[][] logitBiases;

  private final float lumaStrength;
  private final float chromaStrength;

  public TileState(
      TransformModel model,
      TuneModel tuneModel,
      Quantizer quantizer,
      TileBuffer buffer,
      FilterSettings filters) {
    lumaStrength = filters.lumaStrength() / (float) FilterSettings.UNIT_STRENGTH;
    chromaStrength = filters.chromaStrength() / (float) FilterSettings.UNIT_STRENGTH;
    this.model = model;
    this.tuneModel = tuneModel;
    this.quantizer = quantizer;
    this.buffer = buffer;
    deblocking = filters.deblocking();
    logitBiases = new float[model.shapes.size()][];
    for (int i = 0; i < logitBiases.length; i++) {
      logitBiases[i] = new float[tuneModel.shapes().get(i).entropyNetwork().getOutputCount()];
    }
  }

  public float getRestorationStrength(int plane) {
    return plane == 0 ? lumaStrength : chromaStrength;
  }

  /** Returns the number of planes that are restored. Restoring chroma requires restoring luma. */
  public int getRestoredPlaneCount() {
    return chromaStrength > 0 ? buffer.planes.length : lumaStrength > 0 ? 1 : 0;
  }

  /** Resets the adaptive logit biases, so that each tile decodes independently. */
  public void resetAdaptation() {
    for (float[] biases : logitBiases) {
      Arrays.fill(biases, 0);
    }
  }
}
