package org.spdi.codec.internal.jpeg.model;

/** The linear predictors of one plane type. The trainer has its own implementation. */
public interface LinearModel {
  /** Slots 0 to 63 are the coefficients; slot 63 + d is the end flag before diagonal d. */
  int SLOT_COUNT = 63 + BlockGeometry.DIAGONAL_COUNT;

  /** Returns the zigzag index of a coefficient's slot, or the first one after an end flag's. */
  static int getZigzagIndex(int slot) {
    return slot < 64 ? slot : BlockGeometry.getDiagonalStart(slot - 63);
  }

  /** Binds the weights of {@code slot} to a plane's {@code steps} and {@code staticFeatures}. */
  SlotPredictor createPredictor(int slot, int[] steps, int[] staticFeatures);
}
