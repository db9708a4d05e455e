package org.spdi.codec.internal.transform.search;

import static org.spdi.codec.internal.transform.model.FastMath.linearLog2;
import static org.spdi.codec.internal.transform.search.SummedAreaTable.COSINE;
import static org.spdi.codec.internal.transform.search.SummedAreaTable.ENERGY;
import static org.spdi.codec.internal.transform.search.SummedAreaTable.SECOND_SUM;
import static org.spdi.codec.internal.transform.search.SummedAreaTable.SINE;
import static org.spdi.codec.internal.transform.search.SummedAreaTable.SQUARE_SUM;
import static org.spdi.codec.internal.transform.search.SummedAreaTable.SUM;

import java.util.List;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.NetworkLayout;

/** The features of a node's source pixels, which are inputs of its pruning network. */
public final class SourceFeatures {

  // The offsets of the features of a box, which is the block or one of its quadrants.
  private static final int BOX_COSINE = 0;
  private static final int BOX_SINE = 1;
  private static final int BOX_ENERGY = 2;
  private static final int BOX_VARIANCE = 3;
  private static final int QUADRANT_MEAN = 4;
  private static final int QUADRANT_STRIDE = 5;

  // Indices among the source features. The block's own features come first.
  private static final int FIRST_QUADRANT = 4;
  private static final int COLUMN_STRIPS = 24;
  private static final int ROW_STRIPS = 26;

  /** The index of the block's gradient direction: a cosine, followed by a sine. */
  public static final int DIRECTION_INDEX = BOX_COSINE;

  public static final int TOP_LEFT_ENERGY_INDEX = FIRST_QUADRANT + BOX_ENERGY;
  public static final int BOTTOM_RIGHT_ENERGY_INDEX = TOP_LEFT_ENERGY_INDEX + 3 * QUADRANT_STRIDE;

  /** The features of the detail's position and orientation that do not depend on its contrast. */
  public static final List<Integer> LAYOUT_INDICES =
      List.of(
          BOX_SINE,
          TOP_LEFT_ENERGY_INDEX,
          TOP_LEFT_ENERGY_INDEX + QUADRANT_STRIDE,
          TOP_LEFT_ENERGY_INDEX + 2 * QUADRANT_STRIDE,
          BOTTOM_RIGHT_ENERGY_INDEX,
          COLUMN_STRIPS,
          COLUMN_STRIPS + 1,
          ROW_STRIPS,
          ROW_STRIPS + 1);

  private final SummedAreaTable table;
  private float inverseStepSquared;

  /** The sums of the first and the second plane over the most recent box. */
  private final float[] boxSums = new float[2];

  SourceFeatures(TileBuffer source) {
    table = new SummedAreaTable(source);
  }

  void analyzeSuperblock(PartitionNode root) {
    table.analyzeSuperblock(root);
  }

  /** Appends the source features to the context features of {@code node}. */
  void computeFeatures(PartitionNode node) {
    float[] features = node.context.features;
    int firstIndex = NetworkLayout.getEntropyInputCount(node.shape);
    boolean tall = node.isTall();
    float step = node.getStep();
    inverseStepSquared = 1 / (step * step);
    int unitLog = table.getUnitLog();
    int x = (node.x & (BlockShape.MAX_SIDE - 1)) >> unitLog;
    int y = (node.y & (BlockShape.MAX_SIDE - 1)) >> unitLog;
    int width = node.width >> unitLog;
    int height = node.height >> unitLog;
    computeBoxFeatures(node, x, y, width, height, firstIndex);
    float blockEnergy = features[firstIndex + BOX_ENERGY];
    for (int quadrant = 0; quadrant < 4; quadrant++) {
      int left = x + (tall ? quadrant >> 1 : quadrant & 1) * width / 2;
      int top = y + (tall ? quadrant & 1 : quadrant >> 1) * height / 2;
      int index = firstIndex + FIRST_QUADRANT + QUADRANT_STRIDE * quadrant;
      computeBoxFeatures(node, left, top, width / 2, height / 2, index);
      features[index + BOX_ENERGY] = 2 * (features[index + BOX_ENERGY] - blockEnergy);
      float inverseArea = 4f / (width * height);
      float first = boxSums[0] * inverseArea - node.references[node.getFirstPlane()].mean;
      float second = node.chroma ? boxSums[1] * inverseArea - node.references[2].mean : 0;
      features[index + QUADRANT_MEAN] =
          toLogFeature((first * first + second * second) * inverseStepSquared);
    }
    int stripWidth = Math.max(1, width / 4);
    int stripHeight = Math.max(1, height / 4);
    int right = x + width - stripWidth;
    int bottom = y + height - stripHeight;
    int columnIndex = firstIndex + (tall ? ROW_STRIPS : COLUMN_STRIPS);
    int rowIndex = firstIndex + (tall ? COLUMN_STRIPS : ROW_STRIPS);
    features[columnIndex] = 2 * (computeLogEnergy(x, y, stripWidth, height) - blockEnergy);
    features[columnIndex + 1] = 2 * (computeLogEnergy(right, y, stripWidth, height) - blockEnergy);
    features[rowIndex] = 2 * (computeLogEnergy(x, y, width, stripHeight) - blockEnergy);
    features[rowIndex + 1] = 2 * (computeLogEnergy(x, bottom, width, stripHeight) - blockEnergy);
  }

  /** Stores a box's gradient direction, gradient energy and variance from {@code index} onward. */
  private void computeBoxFeatures(
      PartitionNode node, int x, int y, int width, int height, int index) {
    float inverseArea = 1f / (width * height);
    double sum = table.sumBox(SUM, x, y, width, height);
    double secondSum = table.sumBox(SECOND_SUM, x, y, width, height);
    double squareSum = table.sumBox(SQUARE_SUM, x, y, width, height);
    float variance =
        (float) (squareSum - (sum * sum + secondSum * secondSum) * inverseArea) * inverseArea;
    boxSums[0] = (float) sum;
    boxSums[1] = (float) secondSum;
    float energy =
        (float) table.sumBox(ENERGY, x, y, width, height) * inverseArea * inverseStepSquared;
    float scale = 2 * inverseArea * inverseStepSquared / (Math.abs(energy) + 0.05f);
    float cosineScale = node.isTall() ? -2 * scale : 2 * scale;
    float[] features = node.context.features;
    features[index + BOX_COSINE] = (float) table.sumBox(COSINE, x, y, width, height) * cosineScale;
    features[index + BOX_SINE] = (float) table.sumBox(SINE, x, y, width, height) * scale;
    features[index + BOX_ENERGY] = toLogFeature(energy);
    features[index + BOX_VARIANCE] = toLogFeature(variance * inverseStepSquared);
  }

  private float computeLogEnergy(int x, int y, int width, int height) {
    float sum = (float) table.sumBox(ENERGY, x, y, width, height);
    return toLogFeature(sum * inverseStepSquared / (width * height));
  }

  private static float toLogFeature(float energy) {
    return 0.35f * linearLog2(Math.abs(energy) + 0.01f) + 0.3f;
  }
}
