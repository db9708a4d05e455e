package org.spdi.training.paper;

import static org.spdi.training.paper.PatchSet.PATCH_AREA;
import static org.spdi.training.paper.PatchSet.PATCH_SIDE;

import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.ejml.simple.SimpleMatrix;

/** The initial transforms of the paper's experiments. */
public enum InitialTransform {
  DCT,
  KLT,
  IDENTITY,
  /** Independent Gaussian entries. */
  RANDOM,
  /** Differences of neighbors along both axes, plus the last sample, which makes it invertible. */
  FINITE_DIFFERENCE;

  private static final double RANDOM_DEVIATION = 0.2;

  /**
   * Returns the transform's matrix. Only KLT reads {@code patches}, and only RANDOM {@code seed}.
   */
  public DMatrixRMaj createMatrix(PatchSet patches, long seed) {
    return switch (this) {
      case DCT -> toSeparable(createDctMatrix());
      case KLT -> SimpleMatrix.wrap(patches.getGramMatrix()).svd().getU().transpose().getDDRM();
      case IDENTITY -> CommonOps_DDRM.identity(PATCH_AREA);
      case RANDOM ->
          RandomMatrices_DDRM.rectangleGaussian(
              PATCH_AREA, PATCH_AREA, 0, RANDOM_DEVIATION, new Random(seed));
      case FINITE_DIFFERENCE -> toSeparable(createDifferenceMatrix());
    };
  }

  private static DMatrixRMaj toSeparable(DMatrixRMaj axis) {
    return CommonOps_DDRM.kron(axis, axis, null);
  }

  private static DMatrixRMaj createDctMatrix() {
    DMatrixRMaj dct = new DMatrixRMaj(PATCH_SIDE, PATCH_SIDE);
    for (int k = 0; k < PATCH_SIDE; k++) {
      double gain = Math.sqrt((k == 0 ? 1.0 : 2.0) / PATCH_SIDE);
      for (int i = 0; i < PATCH_SIDE; i++) {
        dct.set(k, i, gain * StrictMath.cos(Math.PI * k * (i + 0.5) / PATCH_SIDE));
      }
    }
    return dct;
  }

  private static DMatrixRMaj createDifferenceMatrix() {
    DMatrixRMaj differences = CommonOps_DDRM.identity(PATCH_SIDE);
    for (int i = 1; i < PATCH_SIDE; i++) {
      differences.set(i - 1, i, -1);
    }
    return differences;
  }
}
