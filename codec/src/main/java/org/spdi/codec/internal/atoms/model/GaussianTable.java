package org.spdi.codec.internal.atoms.model;

/** The Gaussian window of the base and the atoms, tabulated so that it is the same on every JVM. */
public final class GaussianTable {
  /** The argument from which the window is 0. */
  public static final int CUTOFF = 7;

  private static final int ENTRIES_PER_UNIT = 256;
  private static final float[] TABLE = createTable();

  private GaussianTable() {}

  /** Approximates exp(-t) - exp(-CUTOFF), for {@code t >= 0}. */
  public static float evaluateGaussian(float t) {
    return t < CUTOFF ? TABLE[(int) (t * ENTRIES_PER_UNIT)] : 0;
  }

  private static float[] createTable() {
    float[] table = new float[CUTOFF * ENTRIES_PER_UNIT];
    double value = 0.998048781; // exp(-1 / 512), the middle of the first step
    for (int i = 0; i < table.length; i++) {
      table[i] = (float) (value - 0.000911882);
      value *= 0.996101369; // exp(-1 / 256)
    }
    return table;
  }
}
