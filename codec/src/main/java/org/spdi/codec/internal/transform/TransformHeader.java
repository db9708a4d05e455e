package org.spdi.codec.internal.transform;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.spdi.codec.internal.transform.block.Quantizer;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.TileGrid;

/**
 * The header of a transform layer.
 *
 * @param stepIndex the base quantizer step, as 64 log2(32 step)
 * @param maxTileSuperblocks the maximum number of superblocks along a tile's side
 */
public record TransformHeader(CodingParameters parameters, int stepIndex, int maxTileSuperblocks) {
  public static final int MAX_SUPERBLOCKS = 32;

  private static final int STEP_BITS = 10;
  private static final int INDICES_PER_DOUBLING = 64;
  private static final int LOG2_STEP_BIAS = 5;

  /** Returns the index of the representable step that is nearest to {@code step}. */
  public static int toStepIndex(float step) {
    double biasedLog = StrictMath.log(step) / StrictMath.log(2) + LOG2_STEP_BIAS;
    return FastMath.clamp(
        (int) Math.round(biasedLog * INDICES_PER_DOUBLING), 0, (1 << STEP_BITS) - 1);
  }

  public static TransformHeader parse(byte[] bytes) throws FormatException {
    try {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      CodingParameters parameters = CodingParameters.read(in);
      int packed = in.getChar();
      int superblocks = (packed >> STEP_BITS) + 1;
      if (superblocks > MAX_SUPERBLOCKS) {
        throw new CorruptDataException(
            "transform tile size must be <= "
                + MAX_SUPERBLOCKS
                + " superblocks, got "
                + superblocks);
      }
      if (in.hasRemaining()) {
        throw new CorruptDataException(
            "transform header must have " + in.position() + " bytes, got " + bytes.length);
      }
      return new TransformHeader(parameters, packed & ((1 << STEP_BITS) - 1), superblocks);
    } catch (BufferUnderflowException e) {
      throw new CorruptDataException(
          "transform header is truncated after " + bytes.length + " bytes");
    }
  }

  public byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate(parameters.getByteCount() + 2);
    parameters.write(out);
    return out.putChar((char) ((maxTileSuperblocks - 1) << STEP_BITS | stepIndex)).array();
  }

  public float getStep() {
    return (float) StrictMath.pow(2, stepIndex / (double) INDICES_PER_DOUBLING - LOG2_STEP_BIAS);
  }

  public TileGrid createTileGrid(SampleLayout layout) {
    int unit = BlockShape.MAX_SIDE;
    return TileGrid.ofEvenTiles(layout.width(), layout.height(), maxTileSuperblocks * unit, unit);
  }

  /** Creates the state with which one thread codes the tiles of a picture. */
  public TileState createTileState(TransformModel model, SampleLayout layout) {
    TileGrid grid = createTileGrid(layout);
    return new TileState(
        model,
        model.tuneModels.get(parameters.tuneIndex()),
        new Quantizer(getStep(), parameters.quantization()),
        new TileBuffer(layout.colours().planes(), grid.tileWidth(), grid.tileHeight()),
        parameters.filters());
  }
}
