package org.spdi.training.transform;

import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.model.NetworkLayout;
import org.spdi.codec.internal.transform.search.SourceFeatures;

/** Labels blocks by the direction of their source gradients, which initializes the classes. */
final class DirectionClassifier {
  /** The length of a block's direction above which its gradients count as coherent. */
  private static final float MIN_COHERENCE = 0.4f;

  private DirectionClassifier() {}

  /** Returns the cosine (0) or the sine (1) of twice the gradient angle, times its coherence. */
  static float getDirectionComponent(PartitionNode node, int component) {
    return 0.5f
        * node.context
            .features[
            NetworkLayout.getEntropyInputCount(node.shape)
                + SourceFeatures.DIRECTION_INDEX
                + component];
  }

  /** Returns a mode for the direction, coherence and position of the block's gradients. */
  static int classifyByDirection(PartitionNode node) {
    float cosine = getDirectionComponent(node, 0);
    float sine = getDirectionComponent(node, 1);
    boolean square = node.shape.isSquare();
    double angle =
        StrictMath.atan2(sine, square ? Math.abs(cosine) : cosine)
            / (square ? Math.PI : 2 * Math.PI);
    int firstClass = 0;
    int classCount = node.shapeModel.classes.size();
    if (classCount >= 16) {
      int sourceOffset = NetworkLayout.getEntropyInputCount(node.shape);
      classCount /= 2;
      firstClass =
          node.context.features[sourceOffset + SourceFeatures.BOTTOM_RIGHT_ENERGY_INDEX]
                  > node.context.features[sourceOffset + SourceFeatures.TOP_LEFT_ENERGY_INDEX]
              ? classCount
              : 0;
    }
    if (classCount >= 4) {
      boolean coherent = cosine * cosine + sine * sine > MIN_COHERENCE * MIN_COHERENCE;
      firstClass += coherent ? classCount / 4 : 0;
      classCount = coherent ? classCount - classCount / 4 : classCount / 4;
    }
    // Round, so that the axes, which are common, lie in the middle of a class.
    int bin =
        square
            ? (int) Math.min((angle + 0.5) * classCount, classCount - 1)
            : Math.floorMod(Math.round(angle * classCount), classCount);
    return square ? 2 * (firstClass + bin) + (cosine < 0 ? 1 : 0) : firstClass + bin;
  }
}
