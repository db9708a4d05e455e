package org.spdi.training.transform;

import java.util.ArrayList;
import java.util.List;
import org.ejml.simple.SimpleMatrix;
import org.spdi.codec.internal.transform.model.BlockClass;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.QuantizedMatrix;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.training.paper.TransformUpdate;
import org.spdi.training.transform.CropSamples.BlockSample;

/**
 * Fits the intra predictor and the transform of each class of a shape to the blocks that chose it.
 */
final class BlockClassTrainer {
  /** How an epoch updates the transforms. */
  enum UpdateRule {
    /** The Karhunen-Loève transform: the eigenvectors of the residuals' moments. */
    KLT,
    /** The update of Ravishankar and Bresler's problem (P2), with the trellis's levels as codes. */
    SPARSIFYING,
    FROZEN
  }

  /** The fraction of a predictor row's quantization error that is diffused to the next row. */
  private static final float ERROR_DIFFUSION = 0.9f;

  /** Statistics of earlier epochs decay only while a class keeps this many blocks. */
  private static final double MIN_RETAINED_BLOCKS = 600;

  private static final double RIDGE = 0.02;
  private static final double PREDICTOR_PRIOR = 60;
  private static final double TRANSFORM_PRIOR = 120;

  /**
   * The weight of (P2)'s penalties, over a coefficient's mean energy. The trellis assumes rows that
   * are nearly orthonormal: 1 loses 0.06%, and the orthonormal limit ties.
   */
  private static final double CONDITIONING = 10;

  private final BlockShape shape;
  private final List<BlockClass> initial;
  private final double priorWeight;

  /** For each class, the joint moments of its blocks' reference samples and source values. */
  private final SimpleMatrix[] moments;

  private final double[] blockCounts;
  private final double[][] directionSums;

  /** Gives each class of {@code model} the weight of {@code priorWeight} blocks; 0 ignores it. */
  BlockClassTrainer(ShapeModel model, double priorWeight) {
    shape = model.shape;
    initial = model.classes;
    this.priorWeight = priorWeight;
    moments = new SimpleMatrix[initial.size()];
    blockCounts = new double[initial.size()];
    directionSums = new double[initial.size()][2];
    for (int classIndex = 0; classIndex < moments.length; classIndex++) {
      moments[classIndex] =
          new SimpleMatrix(
              shape.referenceCount + shape.lowFrequencyCount,
              shape.referenceCount + shape.lowFrequencyCount);
      directionSums[classIndex][0] =
          priorWeight * initial.get(classIndex).cosine / BlockClass.DIRECTION_UNIT;
      directionSums[classIndex][1] =
          priorWeight * initial.get(classIndex).sine / BlockClass.DIRECTION_UNIT;
    }
  }

  static BlockClass createBlockClass(
      BlockShape shape, float[][] predictor, float[][] synthesis, double cosine, double sine) {
    SimpleMatrix dctCoefficients =
        new SimpleMatrix(synthesis).mult(MatrixMath.createDctBasis(shape).transpose());
    float[] frequencies = new float[shape.lowFrequencyCount];
    for (int row = 0; row < shape.lowFrequencyCount; row++) {
      for (int i = 0; i < shape.lowFrequencyCount; i++) {
        frequencies[row] +=
            (float)
                (dctCoefficients.get(row, i) * dctCoefficients.get(row, i) * shape.frequencies[i]);
      }
    }
    return new BlockClass(
        QuantizedMatrix.quantizeSigned(predictor, ERROR_DIFFUSION),
        QuantizedMatrix.quantizeSigned(synthesis),
        QuantizedMatrix.quantizePositive(new float[][] {frequencies}, 1),
        quantizeDirection(cosine),
        quantizeDirection(sine));
  }

  /** Discards a class's statistics from earlier epochs. */
  void resetClass(int classIndex) {
    moments[classIndex].zero();
    blockCounts[classIndex] = 0;
    directionSums[classIndex] = new double[2];
  }

  /** Accumulates the statistics of {@code blocks}, and returns the refitted classes. */
  List<BlockClass> trainClasses(
      List<BlockClass> current, List<BlockSample> blocks, EpochSchedule epoch) {
    UpdateRule update = epoch.getTransformUpdate();
    if (update == UpdateRule.FROZEN || blocks.isEmpty()) {
      return current;
    }
    List<List<BlockSample>> members = new ArrayList<>();
    SimpleMatrix pooled = moments[0].createLike();
    double totalCount = 0;
    for (int classIndex = 0; classIndex < moments.length; classIndex++) {
      int index = classIndex;
      members.add(blocks.stream().filter(block -> block.classIndex == index).toList());
      accumulateMoments(classIndex, members.get(classIndex), epoch.getRetention());
      pooled = pooled.plus(moments[classIndex]);
      totalCount += blockCounts[classIndex];
    }
    SimpleMatrix ridge = getReferenceMoments(pooled).divide(totalCount);
    ridge =
        ridge.plus(
            RIDGE * ridge.trace() / shape.referenceCount,
            SimpleMatrix.identity(shape.referenceCount));
    SimpleMatrix pooledPredictor =
        MatrixMath.solveRegularized(
            getReferenceMoments(pooled).plus(PREDICTOR_PRIOR, ridge), getCrossMoments(pooled));
    List<BlockClass> classes = new ArrayList<>();
    for (int classIndex = 0; classIndex < moments.length; classIndex++) {
      SimpleMatrix prior =
          priorWeight > 0
              ? new SimpleMatrix(initial.get(classIndex).predictor.copyRows())
              : pooledPredictor;
      SimpleMatrix priorMoments = ridge.scale(PREDICTOR_PRIOR + priorWeight);
      SimpleMatrix regularized = getReferenceMoments(moments[classIndex]).plus(priorMoments);
      SimpleMatrix predictor =
          MatrixMath.solveRegularized(
              regularized, getCrossMoments(moments[classIndex]).plus(priorMoments.mult(prior)));
      if (epoch.prunesPredictors() && blockCounts[classIndex] > 0) {
        SimpleMatrix scaledResiduals =
            computeResidualMoments(moments[classIndex], predictor)
                .scale(1 + priorWeight / blockCounts[classIndex]);
        predictor = PredictorPruner.prunePredictor(predictor, regularized, scaledResiduals);
      }
      SimpleMatrix residuals = computeResidualMoments(moments[classIndex], predictor);
      SimpleMatrix synthesis =
          update == UpdateRule.KLT
              ? computeKlt(classIndex, residuals)
              : computeSparsifyingTransform(
                  current.get(classIndex),
                  members.get(classIndex),
                  predictor,
                  residuals.divide(blockCounts[classIndex] + 1));
      double weight = blockCounts[classIndex] + priorWeight + 1;
      classes.add(
          blockCounts[classIndex] == 0
              ? current.get(classIndex)
              : createBlockClass(
                  shape,
                  MatrixMath.toFloatRows(predictor),
                  MatrixMath.toFloatRows(synthesis),
                  directionSums[classIndex][0] / weight,
                  directionSums[classIndex][1] / weight));
    }
    return classes;
  }

  private void accumulateMoments(int classIndex, List<BlockSample> blocks, double retention) {
    double decay =
        Math.min(
            1,
            Math.max(
                retention, (MIN_RETAINED_BLOCKS - blocks.size()) / (blockCounts[classIndex] + 1)));
    List<float[]> vectors = blocks.stream().map(block -> block.vector).toList();
    moments[classIndex] =
        MatrixMath.computeMoments(vectors, shape.referenceCount + shape.lowFrequencyCount)
            .plus(decay, moments[classIndex]);
    double fraction =
        (decay * blockCounts[classIndex] + priorWeight + 1)
            / (blockCounts[classIndex] + priorWeight + 1);
    blockCounts[classIndex] = decay * blockCounts[classIndex] + blocks.size();
    directionSums[classIndex][0] =
        fraction * directionSums[classIndex][0]
            + blocks.stream().mapToDouble(block -> block.cosine).sum();
    directionSums[classIndex][1] =
        fraction * directionSums[classIndex][1]
            + blocks.stream().mapToDouble(block -> block.sine).sum();
  }

  /**
   * Returns the KLT. With few blocks, the moments shrink toward their diagonal in the prior basis.
   */
  private SimpleMatrix computeKlt(int classIndex, SimpleMatrix residuals) {
    SimpleMatrix basis =
        priorWeight > 0
            ? orthonormalize(new SimpleMatrix(initial.get(classIndex).synthesis.copyRows()))
            : MatrixMath.createDctBasis(shape);
    SimpleMatrix rotated = basis.mult(residuals).mult(basis.transpose());
    double fraction =
        blockCounts[classIndex] / (blockCounts[classIndex] + TRANSFORM_PRIOR + priorWeight);
    SimpleMatrix shrunk = rotated.scale(fraction).plus(1 - fraction, rotated.diag().diag());
    // For symmetric moments the singular vectors are the eigenvectors, and they come in order.
    return shrunk.svd().getU().transpose().mult(basis);
  }

  private SimpleMatrix computeSparsifyingTransform(
      BlockClass current,
      List<BlockSample> blocks,
      SimpleMatrix predictor,
      SimpleMatrix meanResiduals) {
    int size = shape.referenceCount + shape.lowFrequencyCount;
    SimpleMatrix jointMoments =
        MatrixMath.computeMoments(
            blocks.stream().map(block -> block.vector).toList(), size + shape.lowFrequencyCount);
    SimpleMatrix residualMap = createResidualMap(predictor);
    SimpleMatrix analysis = new SimpleMatrix(current.getAnalysis()).transpose();
    // Pseudo-observations that the current transform codes exactly regularize rarely used rows.
    SimpleMatrix priorMoments =
        meanResiduals
            .plus(
                1e-6 * meanResiduals.trace() + 1e-9, SimpleMatrix.identity(shape.lowFrequencyCount))
            .scale(TRANSFORM_PRIOR + priorWeight);
    SimpleMatrix yxt =
        residualMap
            .mult(jointMoments.extractMatrix(0, size, size, size + shape.lowFrequencyCount))
            .plus(priorMoments.mult(analysis.transpose()));
    SimpleMatrix yyt =
        computeResidualMoments(jointMoments.extractMatrix(0, size, 0, size), predictor)
            .plus(priorMoments);
    double lambda = CONDITIONING * yyt.trace() / shape.lowFrequencyCount;
    TransformUpdate update = new TransformUpdate(yyt.getDDRM(), lambda, lambda / 2);
    SimpleMatrix synthesis =
        SimpleMatrix.wrap(update.solveClosedForm(yxt.getDDRM())).invert().transpose();
    for (int row = 0; row < shape.lowFrequencyCount; row++) {
      SimpleMatrix atom = synthesis.getRow(row);
      synthesis.setRow(row, atom.divide(atom.normF()));
    }
    return synthesis;
  }

  private SimpleMatrix computeResidualMoments(SimpleMatrix joint, SimpleMatrix predictor) {
    SimpleMatrix residualMap = createResidualMap(predictor);
    return residualMap.mult(joint).mult(residualMap.transpose());
  }

  private SimpleMatrix createResidualMap(SimpleMatrix predictor) {
    return predictor
        .transpose()
        .negative()
        .concatColumns(SimpleMatrix.identity(shape.lowFrequencyCount));
  }

  private SimpleMatrix getReferenceMoments(SimpleMatrix joint) {
    return joint.extractMatrix(0, shape.referenceCount, 0, shape.referenceCount);
  }

  private SimpleMatrix getCrossMoments(SimpleMatrix joint) {
    return joint.extractMatrix(
        0,
        shape.referenceCount,
        shape.referenceCount,
        shape.referenceCount + shape.lowFrequencyCount);
  }

  private static SimpleMatrix orthonormalize(SimpleMatrix rows) {
    return SimpleMatrix.wrap(TransformUpdate.solveOrthonormal(rows.transpose().getDDRM()));
  }

  private static byte quantizeDirection(double component) {
    return (byte) Math.round(Math.max(-1, Math.min(component, 1)) * BlockClass.DIRECTION_UNIT);
  }
}
