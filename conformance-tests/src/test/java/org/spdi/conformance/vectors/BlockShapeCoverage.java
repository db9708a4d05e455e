package org.spdi.conformance.vectors;

import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import org.spdi.codec.internal.container.CheckedTiles;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerSet;
import org.spdi.codec.internal.container.LayerType;
import org.spdi.codec.internal.dictionary.BundledModels;
import org.spdi.codec.internal.transform.TransformDecoder;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.picture.ByteSource;

/** Lists the block shapes of a bundled transform model, and those that a file uses. */
final class BlockShapeCoverage {
  private BlockShapeCoverage() {}

  /** Returns every shape, in both the wide and the tall orientation. */
  static Set<String> listModelShapes(int modelNumber) throws IOException {
    Set<String> names = new TreeSet<>();
    for (ShapeModel model : BundledModels.getTransformModel(modelNumber).shapes) {
      BlockShape shape = model.shape;
      names.add(formatShape(shape.chroma, shape.width, shape.height));
      names.add(formatShape(shape.chroma, shape.height, shape.width));
    }
    return names;
  }

  /** Returns the shapes used by images whose sides are multiples of the superblock size. */
  static Set<String> listUsedShapes(byte[] file, int modelNumber) throws IOException {
    Set<String> names = new TreeSet<>();
    for (long start = 0; start < file.length; ) {
      ContainerReader image = new ContainerReader(ByteSource.of(file), start, false);
      LayerSet.CodedLayer colorLayer = LayerSet.of(image).color();
      if (colorLayer.descriptor().layer() == LayerType.TRANSFORM
          && colorLayer.descriptor().modelNumber() == modelNumber
          && (colorLayer.layout().width() | colorLayer.layout().height()) % BlockShape.MAX_SIDE
              == 0) {
        new TransformDecoder(
                BundledModels.getTransformModel(modelNumber),
                colorLayer.layout(),
                colorLayer.descriptor().header())
            .forEachBlock(
                new CheckedTiles(image, colorLayer.section(), false),
                block ->
                    names.add(
                        formatShape(
                            block.chroma(), block.region().width(), block.region().height())));
      }
      start = image.isFollowed() ? start + image.getLength() : file.length;
    }
    return names;
  }

  private static String formatShape(boolean chroma, int width, int height) {
    return (chroma ? "chroma " : "luma ") + width + "x" + height;
  }
}
