package org.spdi.conformance.vectors;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.spdi.codec.internal.dictionary.BundledModels;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.CodingParameters;
import org.spdi.codec.internal.transform.TransformHeader;
import org.spdi.codec.internal.transform.search.TransformEncoder;
import org.spdi.codec.internal.transform.search.TransformSearchConfig;
import org.spdi.codec.internal.transform.search.TransformStream;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

/**
 * Creates the vectors that each expose one plausible misreading of the transform layer's
 * specification.
 */
final class TransformVectors {
  /** The seed of a random tile that decodes differently if the quadrants are summed transposed. */
  private static final long QUADRANT_ORDER_SEED = 476;

  private TransformVectors() {}

  static Map<String, byte[]> createValidFiles(VectorPictures pictures) throws IOException {
    return Map.of(
        // Tiles of at most 192 pixels divide a width of 200 into 128 and 72, not 192 and 8.
        "transform-balanced-tiles",
            encodeTiled(pictures.createRgb(200, 24), 3, TransformSearchConfig.of(1)),
        // A low lambda gives each tile corrections, which also apply 16 pixels above and left of
        // it.
        "transform-corrections-across-tiles",
            encodeTiled(
                pictures.createRgb(128, 128), 1, TransformSearchConfig.of(4).withLambdaScale(0.1f)),
        "transform-tall-chroma-quadrant-order", createRandomTileFile(QUADRANT_ORDER_SEED));
  }

  private static byte[] encodeTiled(
      Picture picture, int maxTileSuperblocks, TransformSearchConfig config) throws IOException {
    TransformHeader header = createHeader(maxTileSuperblocks);
    TransformStream stream =
        TransformEncoder.encodeLayer(
            BundledModels.getTransformModel(BundledModels.LATEST_MODEL_NUMBER),
            picture,
            header,
            config,
            Workers.SERIAL);
    return ContainerAssembler.createFile(
        picture.layout(), VectorGenerator.createTransformSection(header, stream.tiles()));
  }

  private static byte[] createRandomTileFile(long seed) throws IOException {
    byte[] tile = new byte[600];
    new Random(seed).nextBytes(tile);
    return ContainerAssembler.createFile(
        new SampleLayout(64, 64, SampleLayout.Colours.RGB, 8, false),
        VectorGenerator.createTransformSection(createHeader(1), List.of(tile)));
  }

  private static TransformHeader createHeader(int maxTileSuperblocks) {
    return new TransformHeader(
        CodingParameters.createOrthonormal(0).withAllFilters(),
        TransformHeader.toStepIndex(12),
        maxTileSuperblocks);
  }
}
