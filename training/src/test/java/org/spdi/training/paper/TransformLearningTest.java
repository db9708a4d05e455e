package org.spdi.training.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.spdi.training.TestImages;
import org.spdi.training.paper.TransformLearning.LearningResult;
import org.spdi.training.paper.TransformLearning.TransformMetrics;
import org.spdi.training.paper.TransformLearning.UpdateMethod;

class TransformLearningTest {
  private final SimpleMatrix y = SimpleMatrix.random_DDRM(6, 40, -1, 1, new Random(1));
  private final SimpleMatrix x = y.plus(SimpleMatrix.random_DDRM(6, 40, -1, 1, new Random(2)));
  private final DMatrixRMaj yyt = y.mult(y.transpose()).getDDRM();
  private final DMatrixRMaj yxt = y.mult(x.transpose()).getDDRM();

  @Test
  void reproducesPublishedResultsOnBarbara() throws IOException {
    Path barbara = Path.of(System.getProperty("spdi.shared"), "images/classic/barbara.png");
    assumeTrue(Files.exists(barbara));
    PatchSet patches = new PatchSet(LumaPlane.of(TestImages.readImage(barbara)), true);
    LearningResult result =
        new TransformLearning(patches, 11, 4e5, UpdateMethod.CLOSED_FORM)
            .learnTransform(InitialTransform.DCT.createMatrix(patches, 0), 300);
    assertEquals(6.76, 100 * result.history().get(0).normalizedError(), 0.005);
    assertEquals(32.85, result.history().get(0).recoveryPsnr(), 0.005);
    assertEquals(4.36, 100 * result.getFinalMetrics().normalizedError(), 0.03);
    assertEquals(34.58, result.getFinalMetrics().recoveryPsnr(), 0.03);
  }

  @Test
  void closedFormSolutionHasZeroGradient() {
    SimpleMatrix w = SimpleMatrix.wrap(new TransformUpdate(yyt, 3, 2).solveClosedForm(yxt));
    SimpleMatrix gradient =
        w.mult(y).minus(x).mult(y.transpose()).scale(2).plus(-3, w.invert().transpose()).plus(4, w);
    assertEquals(0, gradient.normF(), 1e-9);
  }

  @Test
  void conjugateGradientConvergesToClosedForm() {
    TransformUpdate update = new TransformUpdate(yyt, 3, 2);
    DMatrixRMaj actual = update.runConjugateGradient(CommonOps_DDRM.identity(6), yxt, 200);
    assertTrue(MatrixFeatures_DDRM.isIdentical(update.solveClosedForm(yxt), actual, 1e-6));
  }

  @Test
  void largePenaltiesConvergeToOrthonormalUpdate() {
    DMatrixRMaj limit = TransformUpdate.solveOrthonormal(yxt);
    assertTrue(MatrixFeatures_DDRM.isOrthogonal(limit, 1e-9));
    DMatrixRMaj penalized = new TransformUpdate(yyt, 2e8, 1e8).solveClosedForm(yxt);
    assertTrue(MatrixFeatures_DDRM.isIdentical(limit, penalized, 1e-5));
  }

  @ParameterizedTest
  @EnumSource(UpdateMethod.class)
  void objectiveDecreasesInEveryAlternation(UpdateMethod update) {
    PatchSet patches = new PatchSet(PatchSet.generateBrickImage(96, 3), true);
    List<TransformMetrics> history =
        new TransformLearning(patches, 3, 1e4, update)
            .learnTransform(InitialTransform.RANDOM.createMatrix(patches, 5), 6)
            .history();
    for (int i = 1; i < history.size(); i++) {
      assertTrue(history.get(i).objective() < history.get(i - 1).objective());
    }
  }

  @Test
  void differencesSparsifyBricksExactlyButAreIllConditioned() {
    PatchSet patches = new PatchSet(PatchSet.generateBrickImage(256, 1), false);
    TransformMetrics differences =
        new TransformLearning(patches, 5, 1, UpdateMethod.CLOSED_FORM)
            .learnTransform(InitialTransform.FINITE_DIFFERENCE.createMatrix(patches, 0), 0)
            .getFinalMetrics();
    assertEquals(0, differences.normalizedError());
    assertEquals(113.5, differences.conditionNumber(), 0.05);
  }
}
