package org.spdi.codec.internal.atoms.reconstruction;

import org.spdi.codec.picture.Region;

/** One channel's values in a region of a grid. */
public final class ChannelWindow {
  public final Region region;

  /** The rows, each of which starts at the region's left edge. */
  public final float[][] rows;

  /** Makes a window of zeros. */
  public ChannelWindow(Region region) {
    this.region = region;
    rows = new float[region.height()][region.width()];
  }
}
