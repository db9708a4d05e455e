package org.spdi.training.jpeg;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.spdi.codec.internal.jpeg.model.BlockPlane;
import org.spdi.codec.internal.jpeg.model.PlaneCoder;

/** Codes random short runs of blocks from all planes of one type, each plane in raster order. */
final class BlockSampler {

  private final List<BlockPlane> planes = new ArrayList<>();
  private final List<PlaneCoder> coders = new ArrayList<>();
  private final int[] nextBlocks;
  private final Random random;

  /** Samples first components if {@code type} is 0, and the others if it is 1. */
  BlockSampler(
      List<BlockPlane[]> samples,
      int type,
      BiFunction<BlockPlane[], Integer, PlaneCoder> coderFactory,
      Random random) {
    this.random = random;
    for (BlockPlane[] sample : samples) {
      for (int component = type; component < (type == 0 ? 1 : sample.length); component++) {
        planes.add(sample[component]);
        coders.add(coderFactory.apply(sample, component));
      }
    }
    nextBlocks = new int[planes.size()];
  }

  void codeRuns(int runCount) {
    for (int run = 0; run < runCount && !planes.isEmpty(); run++) {
      int index = random.nextInt(planes.size());
      BlockPlane plane = planes.get(index);
      // Runs of 1 to 7 blocks keep the planes from all being in their first row at once.
      for (int i = 0; i <= index % 7; i++) {
        int block = nextBlocks[index];
        nextBlocks[index] = (block + 1) % (plane.columnCount * plane.rowCount);
        coders.get(index).codeBlock(block % plane.columnCount, block / plane.columnCount);
      }
    }
  }
}
