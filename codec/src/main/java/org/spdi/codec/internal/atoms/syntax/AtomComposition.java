package org.spdi.codec.internal.atoms.syntax;

import java.util.List;
import org.spdi.codec.internal.atoms.model.LowPassBase;

/**
 * The content of a stream: a base and atoms.
 *
 * @param stepIndex 8 times the base-2 logarithm of the quantizer step
 */
public record AtomComposition(Pyramid pyramid, int stepIndex, LowPassBase base, List<Atom> atoms) {
  /** The number of step indices. */
  public static final int STEP_COUNT = 128;

  /** The most atoms in a picture. */
  public static final int MAX_ATOMS = 1 << 20;

  private static final int[] STEP_MANTISSAS = {256, 279, 304, 332, 362, 395, 431, 470};

  /** Returns the step that an index stands for. */
  public static float getStep(int index) {
    return (STEP_MANTISSAS[index & 7] << (index >> 3)) / 256f;
  }

  /** Returns an all-zero base for the top level of {@code pyramid}. */
  public static LowPassBase createEmptyBase(Pyramid pyramid) {
    return new LowPassBase(
        pyramid.getWidth(pyramid.getTopLevel()),
        pyramid.getHeight(pyramid.getTopLevel()),
        pyramid.getChannelCount());
  }

  /** Returns the same picture with other atoms. */
  public AtomComposition withAtoms(List<Atom> newAtoms) {
    return new AtomComposition(pyramid, stepIndex, base, newAtoms);
  }
}
