package org.spdi.codec.internal.transform.syntax;

import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.block.BlockCode;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.Quantizer;
import org.spdi.codec.internal.transform.block.Split;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.internal.transform.model.NetworkLayout;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.internal.transform.reconstruction.BlockReconstructor;

/**
 * Encodes or decodes the blocks of a tile, and leaves their unfiltered reconstruction in its
 * buffer.
 */
public final class TileCoder {
  public static final int MAX_CORRECTION = 255;

  /** The maximum magnitude of a base sample. */
  private static final int BASE_RANGE = 512;

  private static final int COARSE_BASE_BITS = 5;
  private static final int FINE_BASE_BITS = 19;

  private final TileState tile;
  private final PartitionNode root;
  private final BlockCode scratchCode = new BlockCode();
  private final BlockReconstructor reconstructor = new BlockReconstructor();
  private final MagnitudePredictor magnitudePredictor = new MagnitudePredictor();
  private final LevelCoder levelCoder = new LevelCoder();

  public TileCoder(TileState tile) {
    this.tile = tile;
    root = new PartitionNode(tile);
  }

  /**
   * Codes the base samples, the luma partition and the chroma partition.
   *
   * @param fineBase whether an encoder codes the base at full precision, which suits a flat tile
   */
  public void codeBlocks(
      RangeCoder coder, CodingDecisions decisions, boolean fineBase, Workers workers) {
    TileBuffer buffer = tile.buffer;
    tile.resetAdaptation();
    codeBase(coder, fineBase);
    for (int planeType = 0; planeType < buffer.blockInfos.length; planeType++) {
      for (int y = 0; y < buffer.height; y += BlockShape.MAX_SIDE) {
        workers.checkAborted();
        for (int x = 0; x < buffer.width; x += BlockShape.MAX_SIDE) {
          root.enterSuperblock(planeType == 1, x, y);
          codeNode(coder, decisions, root);
        }
      }
      for (int plane = planeType; plane <= 2 * planeType; plane++) {
        buffer.padToSuperblocks(plane);
      }
    }
  }

  /** Codes the tile's corrections to the restoration filter, which follow its blocks. */
  public void codeCorrections(RangeCoder coder) {
    for (int plane = 0; plane < tile.getRestoredPlaneCount(); plane++) {
      int[] corrections = tile.corrections[plane];
      int count = tile.tuneModel.filters().get(plane).restorationNetwork().getOutputCount();
      boolean anyNonzero = false;
      for (int k = 0; k < count; k++) {
        anyNonzero |= corrections[k] != 0;
      }
      anyNonzero = coder.codeBit(RangeCoder.PROBABILITY_SCALE / 8 * 7, anyNonzero ? 1 : 0) == 1;
      for (int k = 0; k < count; k++) {
        int magnitude =
            anyNonzero
                ? Math.min(coder.codeExpGolomb(Math.abs(corrections[k])), MAX_CORRECTION)
                : 0;
        corrections[k] =
            magnitude > 0 && coder.codeSign(corrections[k] >>> 31) == 1 ? -magnitude : magnitude;
      }
    }
  }

  private void codeBase(RangeCoder coder, boolean fine) {
    boolean isFine = coder.codeBit(RangeCoder.PROBABILITY_SCALE / 16 * 15, fine ? 1 : 0) == 1;
    int bits = isFine ? FINE_BASE_BITS : COARSE_BASE_BITS;
    int zero = 1 << (bits - 1);
    float unit = BASE_RANGE / (float) zero;
    for (int plane = 0; plane < tile.buffer.planes.length; plane++) {
      int sourceValue =
          FastMath.clamp(Math.round(tile.baseSamples[plane] / unit) + zero, 0, 2 * zero - 1);
      tile.baseSamples[plane] = (coder.codeBits(bits, sourceValue) - zero) * unit;
    }
  }

  private void codeNode(RangeCoder coder, CodingDecisions decisions, PartitionNode node) {
    int allowedSplits = node.getAllowedSplits();
    Split split = decisions.selectSplit(node);
    if (allowedSplits > 1) {
      split =
          Split.of(
              node.decisionCoder.codeDecision(
                  coder,
                  NetworkLayout.FIRST_SPLIT_OUTPUT,
                  NetworkLayout.SPLIT_COUNT,
                  allowedSplits,
                  split.getSymbol()));
    }
    node.setDeltaQp(node.context.predictedDeltaQp);
    if (node.signalsDeltaQp(split)) {
      int firstDeltaQp = node.context.predictedDeltaQp - NetworkLayout.DELTA_QP_COUNT / 2;
      int symbol =
          node.decisionCoder.codeDecision(
              coder,
              NetworkLayout.FIRST_DELTA_QP_OUTPUT,
              NetworkLayout.DELTA_QP_COUNT,
              decisions.selectDeltaQp(node) - firstDeltaQp);
      node.setDeltaQp(
          FastMath.clamp(firstDeltaQp + symbol, Quantizer.MIN_DELTA_QP, Quantizer.MAX_DELTA_QP));
    }
    if (split == Split.NONE) {
      BlockCode code = decisions.selectBlockCode(node, scratchCode);
      codeBlock(coder, node, code);
      decisions.onBlockCoded(node, code);
    }
    for (int childIndex = 0; childIndex < split.childCount; childIndex++) {
      PartitionNode child = node.enterChild(split, childIndex);
      if (child != null) {
        codeNode(coder, decisions, child);
      }
    }
  }

  private void codeBlock(RangeCoder coder, PartitionNode node, BlockCode code) {
    ShapeModel model = node.shapeModel;
    int planeCount = node.shape.getPlaneCount();
    int leaf = model.getLeaf(code.mode < model.modeCount ? code.mode : 0);
    code.mode = model.getMode(model.tree.codePath(coder, node.decisionCoder, 0, leaf));
    int codedFlags =
        node.decisionCoder.codeDecision(
            coder,
            NetworkLayout.getCodedFlagsOutput(model, code.mode),
            1 << planeCount,
            code.getCodedFlags(node));

    for (int plane = 0; plane < planeCount; plane++) {
      if (node.chroma) {
        code.cflSymbols[plane] =
            node.decisionCoder.codeDecision(
                coder,
                NetworkLayout.getCflOutput(plane),
                NetworkLayout.CFL_SYMBOL_COUNT,
                code.cflSymbols[plane]);
      }
      reconstructor.predictIntra(node, code, plane);
      code.levelCounts[plane] =
          (codedFlags >> plane & 1) == 0 ? 0 : codeLevels(coder, node, code, plane);
    }
    reconstructor.reconstructBlock(node, code);
  }

  private int codeLevels(RangeCoder coder, PartitionNode node, BlockCode code, int plane) {
    magnitudePredictor.computeFeatures(node, code, plane);
    return levelCoder.codeLevels(
        coder,
        tile.tuneModel.levelTables().get(node.getFirstPlane() + plane),
        magnitudePredictor,
        node.entropyModel.feedback(),
        node.getStep(),
        code.levels[plane],
        code.levelCounts[plane]);
  }
}
