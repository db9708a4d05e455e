package org.spdi.codec.internal.transform;

import java.nio.ByteBuffer;
import org.spdi.codec.internal.color.ColorMatrix;
import org.spdi.codec.internal.transform.block.FilterSettings;
import org.spdi.codec.internal.transform.block.QuantizerSettings;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.UnsupportedFormatException;

/**
 * The header fields that a tune determines. A preset implies all the other fields.
 *
 * @param preset the preset's number, or {@link #CUSTOM_PRESET} if the header stores each field
 * @param tuneIndex the index of the dictionary's tune model, which has the entropy models and
 *     filters
 */
public record CodingParameters(
    int preset,
    ColorMatrix colorMatrix,
    int tuneIndex,
    QuantizerSettings quantization,
    FilterSettings filters) {
  public static final int CUSTOM_PRESET = 0;

  /** The number of orthonormal presets, whose chroma rotations cover 180 degrees. */
  public static final int ANGLE_COUNT = 32;

  private static final int VISUAL_PRESET = 1;
  private static final int FIRST_ORTHONORMAL = 32;

  /** The bits of a preset's number that enable the deblocking and the restoration filter. */
  private static final int DEBLOCKING_FLAG = 64;

  private static final int RESTORATION_FLAG = 128;
  private static final int CUSTOM_BYTES = 25;
  private static final int MAX_DELTA_QP_SCALE = 8;
  private static final int PSNR_TUNE_INDEX = 0;
  private static final int VISUAL_TUNE_INDEX = 1;
  private static final int VISUAL_DELTA_QP_SCALE = 4;

  /** Returns the preset of the visual tune, without filters. */
  public static CodingParameters createVisual() {
    return new CodingParameters(
        VISUAL_PRESET,
        createVisualMatrix(1, 1),
        VISUAL_TUNE_INDEX,
        new QuantizerSettings(VISUAL_DELTA_QP_SCALE, 40, 48),
        FilterSettings.NONE);
  }

  /** Returns the visual preset with other chroma scales and tilts, as custom parameters. */
  public static CodingParameters createCustomVisual(
      float redScale, float blueScale, int lumaTilt, int chromaTilt) {
    ColorMatrix matrix = createVisualMatrix(redScale, blueScale);
    return new CodingParameters(
        CUSTOM_PRESET,
        matrix,
        VISUAL_TUNE_INDEX,
        new QuantizerSettings(VISUAL_DELTA_QP_SCALE, lumaTilt, chromaTilt),
        FilterSettings.NONE);
  }

  private static ColorMatrix createVisualMatrix(float redScale, float blueScale) {
    float luma = (float) Math.sqrt(3);
    return ColorMatrix.ofForwardRows(
        0.3f * luma,
        0.6f * luma,
        0.1f * luma,
        0.7f * redScale,
        -0.91f * redScale,
        0.21f * redScale,
        -0.102f * blueScale,
        -0.578f * blueScale,
        0.68f * blueScale);
  }

  /**
   * Returns a preset of the PSNR tune, without filters. {@code angle} selects the chroma rotation.
   */
  public static CodingParameters createOrthonormal(int angle) {
    ColorMatrix matrix = ColorMatrix.createOrthonormal(Math.PI * angle / ANGLE_COUNT);
    return new CodingParameters(
        FIRST_ORTHONORMAL + angle,
        matrix,
        PSNR_TUNE_INDEX,
        QuantizerSettings.UNIFORM,
        FilterSettings.NONE);
  }

  /** Returns a copy with each filter enabled or disabled. */
  public CodingParameters withFilters(boolean deblock, boolean restore) {
    int flags = (deblock ? DEBLOCKING_FLAG : 0) + (restore ? RESTORATION_FLAG : 0);
    int newPreset = preset == CUSTOM_PRESET ? CUSTOM_PRESET : preset % DEBLOCKING_FLAG + flags;
    int strength = restore ? FilterSettings.UNIT_STRENGTH : 0;
    return new CodingParameters(
        newPreset,
        colorMatrix,
        tuneIndex,
        quantization,
        new FilterSettings(deblock, strength, strength));
  }

  /** Returns a copy with both filters enabled. */
  public CodingParameters withAllFilters() {
    return withFilters(true, true);
  }

  static CodingParameters read(ByteBuffer in) throws FormatException {
    int preset = in.get() & 0xff;
    int basePreset = preset % DEBLOCKING_FLAG;
    int angle = basePreset - FIRST_ORTHONORMAL;
    if (basePreset == VISUAL_PRESET || (angle >= 0 && angle < ANGLE_COUNT)) {
      CodingParameters parameters =
          basePreset == VISUAL_PRESET ? createVisual() : createOrthonormal(angle);
      return parameters.withFilters(
          (preset & DEBLOCKING_FLAG) != 0, (preset & RESTORATION_FLAG) != 0);
    } else if (preset != CUSTOM_PRESET) {
      throw new UnsupportedFormatException(
          "transform preset must be 0, or 1 or 32 to 63 plus filter flags, got " + preset);
    }
    short[] entries = new short[9];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = in.getShort();
    }
    int tuneIndex = in.get() & 0xff;
    int deltaQpScale = in.get() & 0xff;
    if (deltaQpScale > MAX_DELTA_QP_SCALE) {
      throw new CorruptDataException(
          "transform delta QP scale must be <= " + MAX_DELTA_QP_SCALE + ", got " + deltaQpScale);
    }
    return new CodingParameters(
        preset,
        new ColorMatrix(entries),
        tuneIndex,
        new QuantizerSettings(deltaQpScale, in.get() & 0xff, in.get() & 0xff),
        new FilterSettings(in.get() != 0, in.get() & 0xff, in.get() & 0xff));
  }

  int getByteCount() {
    return preset == CUSTOM_PRESET ? 1 + CUSTOM_BYTES : 1;
  }

  void write(ByteBuffer out) {
    out.put((byte) preset);
    if (preset == CUSTOM_PRESET) {
      for (short entry : colorMatrix.getEntries()) {
        out.putShort(entry);
      }
      out.put((byte) tuneIndex).put((byte) quantization.deltaQpScale());
      out.put((byte) quantization.lumaTilt())
          .put((byte) quantization.chromaTilt())
          .put((byte) (filters.deblocking() ? 1 : 0));
      out.put((byte) filters.lumaStrength()).put((byte) filters.chromaStrength());
    }
  }
}
