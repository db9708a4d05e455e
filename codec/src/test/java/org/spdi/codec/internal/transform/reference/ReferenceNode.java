package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.toInt;

import java.util.ArrayList;
import java.util.List;

/** A node of the partition in transform.md, with what it inherits. */
record ReferenceNode(
    int x,
    int y,
    int width,
    int height,
    int binaryDepth,
    int availableRight,
    int availableBelow,
    boolean deltaQpKnown,
    int parentDeltaQp,
    boolean lastChild,
    boolean sideBySide) {

  static ReferenceNode createSuperblock(int x, int y, boolean deltaQpKnown) {
    return new ReferenceNode(x, y, 64, 64, 0, 64, 0, deltaQpKnown, 0, false, false);
  }

  boolean isTall() {
    return height > width;
  }

  /** Returns the children of split 1, 2 or 3 in raster order, including those outside the tile. */
  List<ReferenceNode> createChildren(int split, boolean signaledDeltaQp, int deltaQp) {
    int columns = 1 + toInt(split == 1 || split == (isTall() ? 3 : 2));
    int rows = 1 + toInt(split == 1 || columns == 1);
    int w = width / columns;
    int h = height / rows;
    List<ReferenceNode> children = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        children.add(
            new ReferenceNode(
                x + column * w,
                y + row * h,
                w,
                h,
                split == 1 ? 0 : binaryDepth + 1,
                (row == 0 ? availableRight : 0) + (column + 1 < columns ? w : 0),
                column == 1 ? 0 : availableBelow + (row + 1 < rows ? h : 0),
                deltaQpKnown || signaledDeltaQp,
                deltaQp,
                row + 1 == rows && column + 1 == columns,
                rows == 1));
      }
    }
    return children;
  }
}
