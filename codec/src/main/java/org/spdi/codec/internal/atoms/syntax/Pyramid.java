package org.spdi.codec.internal.atoms.syntax;

import org.spdi.codec.picture.SampleLayout;

/**
 * The grids of the pyramid levels. Levels 0 and 1 have a point for each coded pixel, and each
 * further level has half as many on each axis, until the grid is a single block.
 *
 * @param reduction log2 of the downsampling factor from the picture to the coded pixels
 */
public record Pyramid(SampleLayout layout, int reduction) {
  /** The side of a context block, in grid points. */
  public static final int BLOCK_SIDE = 8;

  /** The maximum number of blocks on a level. */
  public static final int MAX_BLOCKS = 1 << 18;

  /** The largest reduction. */
  public static final int MAX_REDUCTION = 15;

  /** Returns log2 of the grid spacing of {@code level}, in coded pixels. */
  public static int getSubsamplingShift(int level) {
    return Math.max(0, level - 1);
  }

  /** Divides {@code length} by 2 to the power {@code shift}, rounding up. */
  public static int reduceLength(int length, int shift) {
    return (int) ((length - 1L) >> shift) + 1;
  }

  public int getChannelCount() {
    return layout.colours().planes();
  }

  /** Returns the coarsest level, whose grid also carries the base. */
  public int getTopLevel() {
    int level = 1;
    while (getWidth(level) > BLOCK_SIDE || getHeight(level) > BLOCK_SIDE) {
      level++;
    }
    return level;
  }

  public int getWidth(int level) {
    return reduceLength(layout.width(), reduction + getSubsamplingShift(level));
  }

  public int getHeight(int level) {
    return reduceLength(layout.height(), reduction + getSubsamplingShift(level));
  }

  /**
   * Returns the maximum number of atoms on {@code level}, which bounds the rendering time per
   * pixel.
   */
  public long getMaxAtoms(int level) {
    return 4L * getWidth(level) * getHeight(level);
  }

  public int getBlockColumnCount(int level) {
    return (getWidth(level) + BLOCK_SIDE - 1) / BLOCK_SIDE;
  }

  public int getBlockRowCount(int level) {
    return (getHeight(level) + BLOCK_SIDE - 1) / BLOCK_SIDE;
  }

  // On JDK 17, the generated equals would pin the class loader of SampleLayout.
  @Override
  public boolean equals(Object other) {
    return other instanceof Pyramid that
        && reduction == that.reduction
        && layout.equals(that.layout);
  }

  @Override
  public int hashCode() {
    return layout.hashCode() * 31 + reduction;
  }
}
