package org.spdi.codec.internal.jpeg.frame;

import java.util.List;

/** The size in pixels and the 1 to 4 components of an 8-bit DCT frame. */
public record JpegFrame(
    int width, int height, JpegColorSpace colorSpace, List<JpegComponent> components) {

  /** Returns the largest horizontal sampling factor. */
  public int getMaxHorizontalFactor() {
    int max = 1;
    for (JpegComponent component : components) {
      max = Math.max(max, component.horizontalFactor());
    }
    return max;
  }

  /** Returns the largest vertical sampling factor. */
  public int getMaxVerticalFactor() {
    int max = 1;
    for (JpegComponent component : components) {
      max = Math.max(max, component.verticalFactor());
    }
    return max;
  }

  /** Returns the number of MCUs in a row. */
  public int getMcuColumnCount() {
    return (width - 1) / (8 * getMaxHorizontalFactor()) + 1;
  }

  /** Returns the number of MCU rows. */
  public int getMcuRowCount() {
    return (height - 1) / (8 * getMaxVerticalFactor()) + 1;
  }

  /** Returns the number of blocks of all components in one MCU row. */
  public int getBlocksPerMcuRow() {
    int blocksPerMcu = 0;
    for (JpegComponent component : components) {
      blocksPerMcu += component.horizontalFactor() * component.verticalFactor();
    }
    return blocksPerMcu * getMcuColumnCount();
  }

  /** Returns the number of blocks of all components, including MCU padding. */
  public long getBlockCount() {
    return (long) getBlocksPerMcuRow() * getMcuRowCount();
  }

  /** Returns the width of a component in samples, excluding padding. */
  public int getSampleWidth(int componentIndex) {
    int factor = components.get(componentIndex).horizontalFactor();
    return (width * factor - 1) / getMaxHorizontalFactor() + 1;
  }

  /** Returns the height of a component in samples, excluding padding. */
  public int getSampleHeight(int componentIndex) {
    int factor = components.get(componentIndex).verticalFactor();
    return (height * factor - 1) / getMaxVerticalFactor() + 1;
  }
}
