package org.spdi.codec.internal.transform.block;

/**
 * The split types of a partition node. Width and height refer to its shape, which is never tall.
 */
public enum Split {
  NONE(0),
  QUAD(4),
  HALVE_WIDTH(2),
  HALVE_HEIGHT(2);

  private static final Split[] ALL = values();

  public final int childCount;

  Split(int childCount) {
    this.childCount = childCount;
  }

  public static Split of(int symbol) {
    return ALL[symbol];
  }

  // The order of the constants is part of the format.
  @SuppressWarnings("EnumOrdinal")
  public int getSymbol() {
    return ordinal();
  }
}
