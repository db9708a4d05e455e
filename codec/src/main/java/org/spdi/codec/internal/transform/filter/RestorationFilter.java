package org.spdi.codec.internal.transform.filter;

import static org.spdi.codec.internal.transform.model.FilterModel.LUMA_SIGNAL_COUNT;

import java.util.Arrays;
import org.spdi.codec.internal.transform.block.BlockInfo;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.model.FilterModel;
import org.spdi.codec.internal.transform.model.FilterModel.Tap;
import org.spdi.codec.internal.transform.model.NeuralNetwork;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.picture.Region;

/**
 * The restoration filter, which reduces quantization noise by adding weighted, clipped differences
 * to each pixel, like VVC's adaptive loop filter. A network computes the weights of each 4x4 unit.
 * It processes one strip at a time, luma before chroma.
 */
public final class RestorationFilter {
  public static final int UNIT_PIXELS = BlockInfo.UNIT_SIDE * BlockInfo.UNIT_SIDE;

  /** The filter weight of a network output of 1. */
  public static final float WEIGHT_UNIT = 1f / 32;

  /** The network output of a tile's correction of 1. */
  public static final float CORRECTION_UNIT = 1f / 8;

  /** The units per strip: enough to amortize loop overhead, and few enough to stay in the cache. */
  private static final int STRIP_UNITS = 640;

  private final TileState tile;

  private final int maxColumns;
  private final int maxUnits;
  private final FilterWindow window;
  private final FilterFeatures lumaFeatures;
  private final FilterFeatures chromaFeatures;
  private final float[][] hidden;
  private final float[][] weights;
  private final float[][][] lumaSignals;
  private final float[][][] filtered;
  private final float[][][] networks;
  private final float[] ones;
  private int columnCount;
  private int unitCount;

  public RestorationFilter(TileState tile) {
    this.tile = tile;
    int planeCount = tile.getRestoredPlaneCount();
    maxColumns = tile.buffer.infoStride;
    maxUnits = Math.max(maxColumns, Math.min(STRIP_UNITS, tile.buffer.blockInfos[0].length));
    window = new FilterWindow(maxColumns, maxUnits);
    lumaFeatures = new FilterFeatures(maxUnits);
    chromaFeatures = new FilterFeatures(maxUnits);
    int hiddenCount = 0;
    networks = new float[2 * planeCount][][];
    for (int plane = 0; plane < planeCount; plane++) {
      NeuralNetwork network = getModel(plane).restorationNetwork();
      hiddenCount = Math.max(hiddenCount, network.getUnitCount());
      networks[2 * plane] = VectorMath.transpose(network.hidden().getRows());
      networks[2 * plane + 1] = VectorMath.transpose(network.output().getRows());
    }
    hidden = new float[hiddenCount][maxUnits];
    weights = new float[FilterModel.MAX_OUTPUTS][maxUnits];
    lumaSignals = new float[planeCount == 1 ? 0 : LUMA_SIGNAL_COUNT][UNIT_PIXELS][maxUnits];
    filtered = new float[planeCount][UNIT_PIXELS][maxUnits];
    ones = new float[maxUnits];
    Arrays.fill(ones, 1);
  }

  /**
   * Returns the strip of whole units within {@code region} whose first row of units contains {@code
   * y}.
   */
  public Region getStrip(Region region, int y) {
    int left = region.x() & -BlockInfo.UNIT_SIDE;
    int top = y & -BlockInfo.UNIT_SIDE;
    int columns = (region.right() - left + BlockInfo.UNIT_SIDE - 1) >> BlockInfo.UNIT_LOG;
    int rows =
        Math.min(
            maxUnits / columns,
            (region.bottom() - top + BlockInfo.UNIT_SIDE - 1) >> BlockInfo.UNIT_LOG);
    return new Region(left, top, columns << BlockInfo.UNIT_LOG, rows << BlockInfo.UNIT_LOG);
  }

  /**
   * Filters a {@code plane} of a {@code strip}. {@code bounds} is the valid region of the tile
   * buffer.
   */
  public void filterStrip(int plane, Region bounds, Region strip) {
    FilterModel model = getModel(plane);
    columnCount = strip.width() >> BlockInfo.UNIT_LOG;
    unitCount = columnCount * (strip.height() >> BlockInfo.UNIT_LOG);
    window.loadStrip(tile.buffer, plane, bounds, strip, computeRadius(model));
    FilterFeatures features = plane == 0 ? lumaFeatures : chromaFeatures;
    features.computeFeatures(tile, plane, window, strip, unitCount);
    if (plane > 0) {
      chromaFeatures.computeLumaFeatures(lumaFeatures, tile.quantizer.baseStep, unitCount);
    }
    evaluateNetwork(plane, features.inputs);
    for (int pixel = 0; pixel < UNIT_PIXELS; pixel++) {
      float[] sum = filtered[plane][pixel];
      float[] center = window.getPixels(pixel & 3, pixel >> BlockInfo.UNIT_LOG);
      System.arraycopy(center, 0, sum, 0, unitCount);
      for (int k = 0; k < model.restorationNetwork().getOutputCount(); k++) {
        addSignal(model, k, pixel, weights[k], sum);
      }
      if (plane == 0 && lumaSignals.length > 0) {
        FilterKernels.subtractRows(lumaSignals[0][pixel], sum, center, unitCount);
        FilterKernels.computeLaplacian(
            lumaSignals[1][pixel], window, pixel & 3, pixel >> BlockInfo.UNIT_LOG, 1, unitCount);
        FilterKernels.computeLaplacian(
            lumaSignals[2][pixel], window, pixel & 3, pixel >> BlockInfo.UNIT_LOG, 2, unitCount);
      }
    }
  }

  /** Copies row {@code y} of a filtered plane, counted from the top of the strip. */
  public void copyRow(int plane, int y, float[] out) {
    float[][] pixels = filtered[plane];
    float[] a = pixels[(y & 3) << BlockInfo.UNIT_LOG];
    float[] b = pixels[((y & 3) << BlockInfo.UNIT_LOG) + 1];
    float[] c = pixels[((y & 3) << BlockInfo.UNIT_LOG) + 2];
    float[] d = pixels[((y & 3) << BlockInfo.UNIT_LOG) + 3];
    int first = (y >> BlockInfo.UNIT_LOG) * columnCount;
    for (int i = 0; i < columnCount; i++) {
      out[4 * i] = a[first + i];
      out[4 * i + 1] = b[first + i];
      out[4 * i + 2] = c[first + i];
      out[4 * i + 3] = d[first + i];
    }
  }

  /** Returns the maximum number of units in a strip. */
  public int getMaxUnits() {
    return maxUnits;
  }

  /** Returns the network's inputs for each unit of the most recently filtered plane. */
  public float[][] getInputs(int plane) {
    return plane == 0 ? lumaFeatures.inputs : chromaFeatures.inputs;
  }

  /** Returns one pixel of each unit in a filtered plane. */
  public float[] getFilteredPixels(int plane, int pixel) {
    return filtered[plane][pixel];
  }

  /** Computes signal {@code k} at one pixel of each unit, for the most recently filtered plane. */
  public void computeSignal(int plane, int k, int pixel, float[] out) {
    FilterModel model = getModel(plane);
    VectorMath.clearRange(out, 0, unitCount);
    addSignal(model, k, pixel, k < model.taps().size() ? ones : chromaFeatures.cflAlphas, out);
  }

  private void addSignal(FilterModel model, int k, int pixel, float[] factors, float[] sum) {
    int tapCount = model.taps().size();
    if (k >= tapCount) {
      FilterKernels.addProduct(sum, factors, lumaSignals[k - tapCount][pixel], unitCount);
      return;
    }
    Tap tap = model.taps().get(k);
    int x = pixel & 3;
    int y = pixel >> BlockInfo.UNIT_LOG;
    float[] a = window.getPixels(x - tap.dx(), y - tap.dy());
    float[] b = window.getPixels(x + tap.dx(), y + tap.dy());
    float clip = tap.clip() * tile.quantizer.baseStep / 16;
    FilterKernels.addClippedDifference(sum, factors, a, window.getPixels(x, y), clip, unitCount);
    FilterKernels.addClippedDifference(sum, factors, b, window.getPixels(x, y), clip, unitCount);
  }

  private void evaluateNetwork(int plane, float[][] inputs) {
    float[][] hiddenWeights = networks[2 * plane];
    float[][] outputWeights = networks[2 * plane + 1];
    int count = FilterModel.getInputCount(plane);
    for (int unit = 0; unit < hiddenWeights.length; unit++) {
      Arrays.fill(hidden[unit], 0, unitCount, hiddenWeights[unit][count]);
      VectorMath.addWeightedRows(hidden[unit], inputs, hiddenWeights[unit], count, 0, unitCount);
      FilterKernels.applyDoubledRelu(hidden[unit], unitCount);
    }
    float scale = WEIGHT_UNIT * tile.getRestorationStrength(plane);
    float[] scaled = new float[hiddenWeights.length];
    for (int k = 0; k < outputWeights.length; k++) {
      for (int unit = 0; unit < scaled.length; unit++) {
        scaled[unit] = 0.5f * scale * outputWeights[k][unit];
      }
      float bias =
          outputWeights[k][hiddenWeights.length] + CORRECTION_UNIT * tile.corrections[plane][k];
      Arrays.fill(weights[k], 0, unitCount, scale * bias);
      VectorMath.addWeightedRows(weights[k], hidden, scaled, scaled.length, 0, unitCount);
      if (k >= getModel(plane).taps().size()) {
        FilterKernels.multiplyRows(weights[k], chromaFeatures.cflAlphas, unitCount);
      }
    }
  }

  private FilterModel getModel(int plane) {
    return tile.tuneModel.filters().get(plane);
  }

  private static int computeRadius(FilterModel model) {
    int radius = FilterFeatures.RADIUS;
    for (Tap tap : model.taps()) {
      radius = Math.max(radius, Math.max(Math.abs(tap.dx()), tap.dy()));
    }
    return radius;
  }
}
