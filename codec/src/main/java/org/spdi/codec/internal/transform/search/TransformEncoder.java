package org.spdi.codec.internal.transform.search;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.CodingParameters;
import org.spdi.codec.internal.transform.TransformHeader;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.picture.DictionaryException;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.TileGrid;
import org.spdi.codec.picture.Tune;

/** Encodes the color planes of a gray or RGB picture as a transform layer. */
public final class TransformEncoder {
  /** The minimum step, in 8-bit units. Steps below 1 benefit only pictures of more than 8 bits. */
  public static final float MIN_STEP = 1f / 32;

  public static final float MAX_STEP = 1024;

  /** Tiles of up to 768 pixels cost little, and keep two threads busy from two megapixels. */
  private static final int TILE_SUPERBLOCKS = 12;

  /** Below these steps a filter has no visible effect, and only slows decoding. */
  private static final float MIN_DEBLOCKING_STEP = 2;

  private static final float MIN_RESTORATION_STEP = 18;

  /** A smaller picture keeps the visual preset, whose header is 25 bytes shorter. */
  private static final int MIN_CUSTOM_PIXELS = 1 << 16;

  /** The factor on the step that compensates for the steeper tilts of a custom header. */
  private static final float CUSTOM_STEP_SCALE = 0.89f;

  private final TransformModel model;
  private final SampleSource source;
  private final Tune tune;
  private final CodingParameters presetParameters;

  private final TransformSearchConfig config;

  /** Creates an encoder with an {@code effortLevel} from 1 to 5. */
  public TransformEncoder(TransformModel model, SampleSource source, Tune tune, int effortLevel) {
    this.model = model;
    this.source = source;
    this.tune = tune;
    this.config = TransformSearchConfig.of(effortLevel);
    presetParameters = selectPreset(source, tune);
  }

  /**
   * Returns the preset of {@code tune}. For PSNR, its chroma rotation is fitted to {@code source}.
   */
  public static CodingParameters selectPreset(SampleSource source, Tune tune) {
    return tune == Tune.VISUAL
        ? CodingParameters.createVisual()
        : CodingParameters.createOrthonormal(SourceStatistics.estimateChromaAngle(source));
  }

  /** Encodes with the representable step nearest to {@code step}. They are about 1% apart. */
  public TransformStream encodeLayer(float step, Workers workers) throws IOException {
    return encodeLayer(step, step, workers);
  }

  /**
   * Quantizes with {@code step}, but scales lambda to approximate the rate of the nearby {@code
   * rateStep}. The size then varies smoothly, whereas a new step can change whole partitions.
   */
  public TransformStream encodeLayer(float step, float rateStep, Workers workers)
      throws IOException {
    float stepRatio = Math.max(0.5f, Math.min(rateStep / step, 2));
    boolean restoration =
        config.fitsRestoration() || step >= MIN_RESTORATION_STEP * QualityScale.getStepScale(tune);
    boolean custom = tune == Tune.VISUAL && source.layout().bounds().pixels() >= MIN_CUSTOM_PIXELS;
    float headerStep = custom ? step * CUSTOM_STEP_SCALE : step;
    CodingParameters parameters =
        (custom ? createCustomParameters(headerStep) : presetParameters)
            .withFilters(
                restoration || tune == Tune.PSNR || step >= MIN_DEBLOCKING_STEP, restoration);
    TransformHeader header =
        new TransformHeader(parameters, TransformHeader.toStepIndex(headerStep), TILE_SUPERBLOCKS);
    return encodeLayer(
        model, source, header, config.withLambdaScale(stepRatio * stepRatio * stepRatio), workers);
  }

  /** Encodes with an explicit {@code header} and search {@code config}. */
  public static TransformStream encodeLayer(
      TransformModel model,
      SampleSource source,
      TransformHeader header,
      TransformSearchConfig config,
      Workers workers)
      throws IOException {
    CodingParameters parameters = header.parameters();
    if (parameters.tuneIndex() >= model.tuneModels.size()) {
      throw new DictionaryException(
          "the dictionary was not trained for this tune: it needs tune model "
              + parameters.tuneIndex()
              + ", but has "
              + model.tuneModels.size()
              + " in all");
    }
    TileGrid grid = header.createTileGrid(source.layout());
    byte[][] tiles = new byte[grid.count()][];
    try {
      workers.runJobs(
          tiles.length,
          () -> {
            TransformTileEncoder encoder =
                new TransformTileEncoder(
                    header.createTileState(model, source.layout()), config, SearchObserver.NONE);
            return tileIndex ->
                tiles[tileIndex] =
                    encoder.encodeTile(
                        source, parameters.colorMatrix(), grid.tile(tileIndex), workers);
          });
    } catch (UncheckedIOException e) {
      // A transform is inverted, and thereby validated, only when the search first uses it.
      throw e.getCause();
    }
    return new TransformStream(header.toBytes(), List.of(tiles));
  }

  private static CodingParameters createCustomParameters(float step) {
    VisualParameters visual = new VisualParameters(step);
    return CodingParameters.createCustomVisual(
        visual.redScale, visual.blueScale, visual.lumaTilt, visual.chromaTilt);
  }
}
