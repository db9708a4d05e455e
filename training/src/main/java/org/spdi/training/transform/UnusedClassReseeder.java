package org.spdi.training.transform;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.spdi.codec.internal.transform.model.NetworkLayout;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.internal.transform.search.SourceFeatures;
import org.spdi.training.transform.CropSamples.BlockSample;

/**
 * Reseeds each rarely used class with half the blocks of the most used one. Non-square shapes need
 * this: they start with classes for all directions, but are chosen mostly for lines along their
 * axes.
 */
final class UnusedClassReseeder {
  /** A class counts as unused below this multiple of the mean block count. */
  private static final double MAX_UNUSED_RATIO = 0.2;

  /** A class is split only above this multiple of the mean block count. */
  private static final double MIN_DONOR_RATIO = 2;

  /** The minimum number of blocks from which two classes can be fitted. */
  private static final int MIN_DONOR_BLOCKS = 200;

  private UnusedClassReseeder() {}

  /**
   * Relabels {@code blocks} and {@code pruningExamples}, and returns the reseeded classes' indices.
   */
  static List<Integer> reseedClasses(
      ShapeModel model, List<BlockSample> blocks, List<DecisionExample> pruningExamples) {
    List<Integer> reseeded = new ArrayList<>();
    int classCount = model.classes.size();
    int[] counts = new int[classCount];
    blocks.forEach(block -> counts[block.classIndex]++);
    double mean = blocks.size() / (double) classCount;
    for (int unused = 0; unused < classCount && !model.shape.isSquare(); unused++) {
      int donor =
          IntStream.range(0, classCount)
              .boxed()
              .max(Comparator.comparingInt(k -> counts[k]))
              .orElseThrow();
      if (counts[unused] < MAX_UNUSED_RATIO * mean
          && counts[donor] > Math.max(MIN_DONOR_RATIO * mean, MIN_DONOR_BLOCKS)) {
        int movedCount =
            splitClass(
                NetworkLayout.getEntropyInputCount(model.shape),
                donor,
                unused,
                blocks,
                pruningExamples);
        counts[donor] -= movedCount;
        counts[unused] += movedCount;
        reseeded.add(unused);
      }
    }
    return reseeded;
  }

  /**
   * Splits a class at the median of the first principal component of its layout features, and
   * returns the number of blocks that move to {@code recipient}.
   */
  private static int splitClass(
      int sourceOffset,
      int donor,
      int recipient,
      List<BlockSample> blocks,
      List<DecisionExample> pruningExamples) {
    List<BlockSample> members = blocks.stream().filter(block -> block.classIndex == donor).toList();
    int size = SourceFeatures.LAYOUT_INDICES.size();
    SimpleMatrix moments =
        MatrixMath.computeMoments(
            members.stream().map(b -> selectLayoutFeatures(b.features, sourceOffset)).toList(),
            size + 1);
    SimpleMatrix sums = moments.extractMatrix(0, size, size, size + 1);
    SimpleMatrix covariance =
        moments
            .extractMatrix(0, size, 0, size)
            .plus(-1.0 / members.size(), sums.mult(sums.transpose()));
    float[] axis = MatrixMath.toFloatRows(covariance.svd().getU().transpose())[0];
    double[] projections =
        members.stream()
            .mapToDouble(
                b ->
                    VectorMath.dotProduct(
                        axis, selectLayoutFeatures(b.features, sourceOffset), 0, size))
            .sorted()
            .toArray();
    double median = projections[projections.length / 2];
    for (BlockSample block : members) {
      block.classIndex =
          VectorMath.dotProduct(axis, selectLayoutFeatures(block.features, sourceOffset), 0, size)
                  < median
              ? recipient
              : donor;
    }
    for (DecisionExample example : pruningExamples) {
      if (example.mode == donor
          && VectorMath.dotProduct(
                  axis, selectLayoutFeatures(example.inputs(), sourceOffset), 0, size)
              < median) {
        example.mode = recipient;
      }
    }
    return members.size() / 2;
  }

  /** Returns the layout features, followed by a constant 1. */
  private static float[] selectLayoutFeatures(float[] features, int sourceOffset) {
    float[] selected = new float[SourceFeatures.LAYOUT_INDICES.size() + 1];
    for (int i = 0; i < selected.length; i++) {
      selected[i] =
          i + 1 < selected.length
              ? features[sourceOffset + SourceFeatures.LAYOUT_INDICES.get(i)]
              : 1;
    }
    return selected;
  }
}
