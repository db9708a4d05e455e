package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.bitsToFloat;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.buildCdf;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.clamp;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.limit;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.tabulate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.spdi.codec.internal.entropy.RangeDecoder;

/** Reads one tile of transform.md: its bases, its partitions and its corrections. */
final class ReferenceTile {
  final ReferenceHeader header;
  final ReferenceModel.ReferenceTuneModel tuneModel;
  final ReferenceBuffer buffer;
  final RangeDecoder decoder;
  final float[] bases = new float[3];
  final int[][] corrections = new int[3][];
  private final ReferenceModel dictionary;
  private final Map<ReferenceShape, float[]> logitBiases = new HashMap<>();

  ReferenceTile(
      ReferenceModel dictionary, ReferenceHeader header, ReferenceBuffer buffer, byte[] chunk) {
    this.dictionary = dictionary;
    this.header = header;
    this.buffer = buffer;
    tuneModel = dictionary.tuneModels.get(header.tuneIndex);
    decoder = new RangeDecoder(chunk);
  }

  void readTile() {
    int planeCount = buffer.planes.length;
    int n = decoder.codeBit(30720, 0) == 1 ? 19 : 5;
    for (int plane = 0; plane < planeCount; plane++) {
      bases[plane] = Math.scalb((float) (decoder.codeBits(n, 0) - (1 << (n - 1))), 10 - n);
    }
    readSuperblocks(false);
    buffer.padToSuperblocks(0);
    if (planeCount > 1) {
      readSuperblocks(true);
      buffer.padToSuperblocks(1);
      buffer.padToSuperblocks(2);
    }
    for (int plane = 0; plane < header.getRestoredPlaneCount(planeCount); plane++) {
      corrections[plane] =
          new int[tuneModel.planes().get(plane).restorationNetwork().getOutputBias().length];
      boolean any = decoder.codeBit(28672, 0) == 1;
      for (int k = 0; any && k < corrections[plane].length; k++) {
        int magnitude = Math.min(decoder.codeExpGolomb(0), 255);
        corrections[plane][k] = magnitude > 0 && decoder.codeSign(0) == 1 ? -magnitude : magnitude;
      }
    }
  }

  private void readSuperblocks(boolean chroma) {
    for (int y = 0; y < buffer.height; y += 64) {
      for (int x = 0; x < buffer.width; x += 64) {
        readNode(chroma, ReferenceNode.createSuperblock(x, y, header.deltaQpScale == 0));
      }
    }
  }

  private void readNode(boolean chroma, ReferenceNode node) {
    List<ReferenceShape> listed = dictionary.findShapes(chroma, node.width(), node.height());
    ReferenceContext context = new ReferenceContext(this, node, listed.get(listed.size() - 1));
    int[] splits =
        IntStream.range(0, 4).filter(s -> s == 0 || isSplitAllowed(chroma, node, s)).toArray();
    int split = splits.length > 1 ? readDecisionAmong(context, splits) : 0;
    boolean signalsDeltaQp =
        !chroma && !node.deltaQpKnown() && (split == 0 || node.width() * node.height() <= 256);
    int deltaQp =
        signalsDeltaQp
            ? clamp(context.predictedDeltaQp - 3 + readDecision(context, 4, 7), -8, 7)
            : context.predictedDeltaQp;
    if (split == 0) {
      new ReferenceBlock(this, context, deltaQp).readBlock();
      return;
    }
    for (ReferenceNode child : node.createChildren(split, signalsDeltaQp, deltaQp)) {
      if (child.x() < buffer.width && child.y() < buffer.height) {
        readNode(chroma, child);
      }
    }
  }

  private boolean isSplitAllowed(boolean chroma, ReferenceNode node, int split) {
    ReferenceNode child = node.createChildren(split, false, 0).get(0);
    return !dictionary.findShapes(chroma, child.width(), child.height()).isEmpty()
        && node.binaryDepth() < (split == 1 ? 1 : dictionary.maxBinaryDepth);
  }

  /** Reads a decision among {@code count} outputs, and returns its offset from {@code first}. */
  int readDecision(ReferenceContext context, int first, int count) {
    return readDecisionAmong(context, IntStream.range(first, first + count).toArray()) - first;
  }

  private int readDecisionAmong(ReferenceContext context, int[] outputs) {
    float[] biases =
        logitBiases.computeIfAbsent(context.shape, shape -> new float[context.outputs.length]);
    int[] logits =
        Arrays.stream(outputs)
            .map(k -> (int) (limit(context.outputs[k] + biases[k], 60) * 0x1p23f))
            .toArray();
    int maxLogit = Arrays.stream(logits).max().orElseThrow();
    char[] cdf =
        buildCdf(tabulate(logits.length, k -> toFrequency(logits[k] - maxLogit + 0x3F800000)));
    int chosen = outputs[decoder.codeSymbol(cdf, 0, 0)];
    for (int k = 0; k < outputs.length; k++) {
      biases[outputs[k]] -= (cdf[k + 1] - cdf[k]) * 0x1p-20f;
    }
    biases[chosen] += 1f / 32;
    return chosen;
  }

  private static float toFrequency(int b) {
    float r = (b & 0x7FFFFF) * 0x1p-23f;
    return bitsToFloat(b & 0x7F800000) * (1 + r * (0.6602f + 0.3398f * r));
  }
}
