package org.spdi.codec.internal.atoms.model;

/** The weight tables whose entries are summed into the logit of each decision, in stored order. */
public enum LogitTable {
  BASE_LENGTH(3 * 24),
  BASE_STEP(3 * 24),
  LEVEL_ACTIVE(8 * 6 * 2),
  FLAG_ROOT(4 * 3 * 3),
  FLAG_PLANE(8 * 6),
  FLAG_AREA(5),
  FLAG_NEIGHBORS(10 * 2 * 3),
  FLAG_NEIGHBORS_ROOT(10 * 10),
  FLAG_COARSER(10 * 10),
  FLAG_COARSER_ROOT(10 * 10),
  FLAG_FINER(10 * 10),
  SIGNIFICANCE(3 * 4 * 3 * 4),
  SIGNIFICANCE_PLANE(3 * 4 * 4),
  SIGNIFICANCE_CHANNEL(3),
  SAME_SIGN(4),
  REFINEMENT(2 * 4),
  PATH(3),
  PATH_LEVEL(3 * 4),
  PATH_PLANE(3 * 3);

  private final int size;

  LogitTable(int size) {
    this.size = size;
  }

  /** Returns the offset of each table in the weight array, followed by the array's length. */
  public static int[] computeOffsets(int nodeCount) {
    LogitTable[] tables = values();
    int[] offsets = new int[tables.length + 1];
    for (int i = 0; i < tables.length; i++) {
      offsets[i + 1] =
          offsets[i] + tables[i].size * (tables[i].compareTo(PATH) >= 0 ? nodeCount : 1);
    }
    return offsets;
  }

  /** Returns the number of weights in all tables. */
  public static int countWeights(int nodeCount) {
    return computeOffsets(nodeCount)[values().length];
  }
}
