package org.spdi.codec.internal.transform.block;

import static org.spdi.codec.internal.transform.block.ReferenceSamples.LEFT;
import static org.spdi.codec.internal.transform.block.ReferenceSamples.TOP;
import static org.spdi.codec.internal.transform.model.FastMath.linearLog2;

import java.util.Arrays;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.internal.transform.model.NetworkLayout;

/**
 * The entropy context of a partition node, derived from its reconstructed neighbors. Features are
 * scaled to about 1, and a tall node is described transposed. Only this class writes its fields.
 */
public final class ContextFeatures {
  // The indices of the inputs, as docs/format/transform-sites.md numbers them.
  private static final int LOG_STEP = 0;
  private static final int TALL = 1;
  private static final int BINARY_DEPTH = 2;
  private static final int LAST_CHILD = 3;
  private static final int SPLIT_DIRECTION = 4;
  private static final int PREDICTED_DELTA_QP = 5;
  private static final int ABOVE_RIGHT_AVAILABLE = 6;
  private static final int BELOW_LEFT_AVAILABLE = 7;
  private static final int FIRST_SIDE_INDEX = 8;
  private static final int QUADRANT_ACTIVITIES = 32;
  private static final int QUADRANT_SIZES = 36;
  private static final int LUMA_COSINE = 40;
  private static final int LUMA_SINE = 41;
  private static final int LUMA_ASPECT = 42;
  private static final int LUMA_VARIANCE = 43;
  private static final int CFL_ALPHAS = 44;
  private static final int CHROMA_VARIANCES = 46;

  // The offsets of the inputs of one side.
  private static final int GRADIENT_COSINE = 0;
  private static final int GRADIENT_SINE = 1;
  private static final int GRADIENT_ENERGY = 2;
  private static final int ENERGY_BALANCE = 3;
  private static final int NEIGHBOR_LENGTH = 4;
  private static final int NEIGHBOR_SHORTER = 5;
  private static final int NEIGHBOR_DEPTH = 6;
  private static final int NEIGHBOR_ACTIVITY = 7;
  private static final int NEIGHBOR_COSINE = 8;
  private static final int NEIGHBOR_SINE = 9;
  private static final int NEIGHBOR_DELTA_QP = 10;
  private static final int SIDE_UNAVAILABLE = 11;
  private static final int SIDE_INPUT_COUNT = 12;

  private static final float MAX_ALPHA = 2;

  /**
   * The inputs of the entropy network. The entries after them are reserved for the encoder, which
   * appends the source features of the pruning network.
   */
  public final float[] features =
      new float[NetworkLayout.CHROMA_INPUT_COUNT + NetworkLayout.SOURCE_INPUT_COUNT];

  /** For each chroma plane, the chroma-from-luma (CfL) alpha that fits its reference samples. */
  public final float[] predictedAlphas = new float[2];

  /** The two mean activities of the blocks along the top side, and then those along the left. */
  public final float[] sideActivities = new float[4];

  /** The delta QP that is predicted from the neighbors, or inherited if it is already known. */
  public int predictedDeltaQp;

  /** For a chroma node, the mean activity of the co-located luma. */
  public float lumaActivity;

  ContextFeatures() {}

  void computeFeatures(PartitionNode node) {
    boolean tall = node.isTall();
    if (node.chroma) {
      computeLumaFeatures(node);
      predictCflAlphas(node);
    } else {
      predictedDeltaQp = node.deltaQpKnown ? node.parentDeltaQp : predictDeltaQp(node);
    }
    features[LOG_STEP] = 0.5f * linearLog2(node.tile.quantizer.baseStep) - 2;
    features[TALL] = tall ? 1 : 0;
    features[BINARY_DEPTH] = 0.5f * node.binaryDepth;
    features[LAST_CHILD] = node.lastChild ? 1 : 0;
    features[SPLIT_DIRECTION] = node.binaryDepth == 0 ? 0 : node.besideSibling != tall ? 1 : -1;
    features[PREDICTED_DELTA_QP] = 0.3f * predictedDeltaQp;
    features[tall ? BELOW_LEFT_AVAILABLE : ABOVE_RIGHT_AVAILABLE] = node.availableRight > 0 ? 1 : 0;
    features[tall ? ABOVE_RIGHT_AVAILABLE : BELOW_LEFT_AVAILABLE] = node.availableBelow > 0 ? 1 : 0;
    computeSideFeatures(node, TOP, FIRST_SIDE_INDEX + (tall ? SIDE_INPUT_COUNT : 0));
    computeSideFeatures(node, LEFT, FIRST_SIDE_INDEX + (tall ? 0 : SIDE_INPUT_COUNT));
  }

  private static int predictDeltaQp(PartitionNode node) {
    TileBuffer buffer = node.tile.buffer;
    int above =
        node.y > 0
            ? BlockInfo.getDeltaQp(buffer.getBlockInfo(0, node.x + node.width / 2, node.y - 1))
            : 0;
    if (node.x == 0) {
      return above;
    }
    int left = BlockInfo.getDeltaQp(buffer.getBlockInfo(0, node.x - 1, node.y + node.height / 2));
    return node.y > 0 ? (above + left + 1) >> 1 : left;
  }

  private void computeSideFeatures(PartitionNode node, int side, int offset) {
    boolean top = side == TOP;
    if ((top ? node.y : node.x) == 0) {
      Arrays.fill(features, offset, offset + SIDE_UNAVAILABLE, 0);
      features[offset + SIDE_UNAVAILABLE] = 1;
      sideActivities[2 * side] = 0;
      sideActivities[2 * side + 1] = 0;
      return;
    }
    computeGradientFeatures(node, side, offset);
    TileBuffer buffer = node.tile.buffer;
    long[] infos = buffer.getBlockInfos(node.getFirstPlane());
    int log = top ? node.logWidth : node.logHeight;
    int length = Math.min(1 << log, top ? buffer.width - node.x : buffer.height - node.y);
    int count = (length + BlockInfo.UNIT_SIDE - 1) >> BlockInfo.UNIT_LOG;
    int infoStep = top ? 1 : buffer.infoStride;
    int start = buffer.getInfoIndex(node.x, node.y) - (top ? buffer.infoStride : 1);
    float first = 0;
    float second = 0;
    for (int i = 0; i < count; i++) {
      first += BlockInfo.getActivity(infos[start + i * infoStep], 0);
      second += BlockInfo.getActivity(infos[start + i * infoStep], 1);
    }
    sideActivities[2 * side] = first / count;
    sideActivities[2 * side + 1] = second / count;
    long middleInfo = infos[start + count / 2 * infoStep];
    int neighborLog = BlockInfo.getLogSide(middleInfo, top);
    features[offset + NEIGHBOR_LENGTH] = 0.5f * (neighborLog - log);
    features[offset + NEIGHBOR_SHORTER] = neighborLog < log ? 1 : 0;
    features[offset + NEIGHBOR_DEPTH] = 0.5f * (BlockInfo.getLogSide(middleInfo, !top) - log);
    features[offset + NEIGHBOR_ACTIVITY] =
        0.25f * linearLog2(0.004f + (first + second) / count) + 1;
    features[offset + NEIGHBOR_COSINE] = (node.isTall() ? -2 : 2) * BlockInfo.getCosine(middleInfo);
    features[offset + NEIGHBOR_SINE] = 2 * BlockInfo.getSine(middleInfo);
    features[offset + NEIGHBOR_DELTA_QP] =
        0.5f * (BlockInfo.getDeltaQp(middleInfo) - predictedDeltaQp);
    features[offset + SIDE_UNAVAILABLE] = 0;
  }

  /** Computes the structure tensor between the two reference lines of a side. */
  private void computeGradientFeatures(PartitionNode node, int side, int offset) {
    int length = side == TOP ? node.width : node.height;
    float cosine = 0;
    float sine = 0;
    int subsampling = node.shape.getSubsampling(length);
    float firstHalfEnergy = 0;
    float secondHalfEnergy = 0;
    for (int plane = node.getFirstPlane(); plane <= 2 * node.getFirstPlane(); plane++) {
      float[] line0 = node.references[plane].line0[side];
      float[] line1 = node.references[plane].line1[side];
      for (int i = 0; i < length; i += subsampling) {
        float a = line0[i + 1] - line1[i];
        float b = line1[i + 1] - line0[i];
        float aa = a * a;
        float bb = b * b;
        cosine += a * b;
        sine += aa - bb;
        if (2 * i < length) {
          firstHalfEnergy += aa + bb;
        } else {
          secondHalfEnergy += aa + bb;
        }
      }
    }
    float step = node.tile.quantizer.baseStep;
    float unit = length * step * step / subsampling;
    float floor = (node.chroma ? 0.001f : 0.01f) * unit;
    float scale = 1.5f / (firstHalfEnergy + secondHalfEnergy + floor);
    features[offset + GRADIENT_COSINE] = ((side == TOP) != node.isTall() ? 2 : -2) * cosine * scale;
    features[offset + GRADIENT_SINE] = sine * scale;
    features[offset + GRADIENT_ENERGY] =
        0.25f * linearLog2((firstHalfEnergy + secondHalfEnergy + 0.1f * floor) / unit) + 0.5f;
    features[offset + ENERGY_BALANCE] = (firstHalfEnergy - secondHalfEnergy) * scale;
  }

  /** Computes the features of the co-located luma, from two block infos in each quadrant. */
  private void computeLumaFeatures(PartitionNode node) {
    TileBuffer buffer = node.tile.buffer;
    boolean tall = node.isTall();

    int halfWidth = node.width / 2;
    int halfHeight = node.height / 2;
    int deltaQpSum = 0;
    int aspect = 0;
    float total = 0;
    float cosine = 0;
    float sine = 0;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
      int x = node.x + (quadrant & 1) * halfWidth + halfWidth / 4;
      int y = node.y + (quadrant >> 1) * halfHeight + halfHeight / 4;
      long first = buffer.getBlockInfo(0, x, y);
      long second = buffer.getBlockInfo(0, x + halfWidth / 2, y + halfHeight / 2);
      float activity = BlockInfo.getActivity(first, 0) + BlockInfo.getActivity(second, 0);
      int widths = BlockInfo.getLogWidth(first) + BlockInfo.getLogWidth(second);
      int heights = BlockInfo.getLogHeight(first) + BlockInfo.getLogHeight(second);
      aspect += widths - heights;
      deltaQpSum += BlockInfo.getDeltaQp(first) + BlockInfo.getDeltaQp(second);
      cosine += BlockInfo.getCosine(first) + BlockInfo.getCosine(second);
      sine += BlockInfo.getSine(first) + BlockInfo.getSine(second);
      int slot = tall ? quadrant >> 1 | (quadrant & 1) << 1 : quadrant;
      features[QUADRANT_ACTIVITIES + slot] = 0.25f * linearLog2(0.004f + 0.5f * activity) + 1;
      features[QUADRANT_SIZES + slot] = 0.15f * (widths + heights - 16);
      total += activity;
    }
    features[LUMA_COSINE] = (tall ? -0.25f : 0.25f) * cosine;
    features[LUMA_SINE] = 0.25f * sine;
    features[LUMA_ASPECT] = 0.125f * (tall ? -aspect : aspect);
    lumaActivity = 0.125f * total;
    predictedDeltaQp = (deltaQpSum + 4) >> 3;
  }

  /** Regresses each chroma plane's reference samples on luma's, over reference line 0. */
  private void predictCflAlphas(PartitionNode node) {
    ReferenceSamples luma = node.references[0];
    float step = node.tile.quantizer.baseStep;
    float unit = (node.width + node.height) * step * step;
    float variance = computeCovariance(node, luma, luma) + 0.2f * unit;

    features[LUMA_VARIANCE] = 0.3f * linearLog2(variance / unit);
    for (int plane = 0; plane < 2; plane++) {
      ReferenceSamples chroma = node.references[1 + plane];
      float alpha =
          FastMath.clampMagnitude(computeCovariance(node, luma, chroma) / variance, MAX_ALPHA);
      predictedAlphas[plane] = alpha;
      features[CFL_ALPHAS + plane] = 4 * alpha;
      features[CHROMA_VARIANCES + plane] =
          0.25f * linearLog2(computeCovariance(node, chroma, chroma) / unit + 0.001f) + 1;
    }
  }

  private static float computeCovariance(
      PartitionNode node, ReferenceSamples a, ReferenceSamples b) {
    float sum = 0;
    for (int side = TOP; side <= LEFT; side++) {
      float[] p = a.line0[side];
      float[] q = b.line0[side];
      for (int i = 0, n = side == TOP ? node.width : node.height; i < n; i += 2) {
        sum += (p[i] - a.mean) * (q[i] - b.mean);
      }
    }
    return 2 * sum;
  }
}
