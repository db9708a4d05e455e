package org.spdi.training.atoms;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.SimpleValueChecker;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunctionGradient;
import org.hipparchus.optim.nonlinear.scalar.gradient.NonLinearConjugateGradientOptimizer;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Picture;

/**
 * Section III of the paper: fits anisotropic-refinement atoms to patches by minimizing its energy.
 *
 * @param shapes the atoms that the paper keeps: on their patch, and no wider than they are long
 * @param fittedCount how many atoms there were in all
 * @param residualEnergyFraction the mean fraction of a patch's energy that its atoms leave
 */
public record AtomLearning(
    List<ShapeParameters> shapes, int fittedCount, double residualEnergyFraction) {
  private static final int MAX_ITERATIONS = 100;

  /** The paper's two experiments. */
  public enum PatchSize {
    SMALL(16, 30),
    LARGE(32, 60);

    public final int side;
    public final int atomCount;

    PatchSize(int side, int atomCount) {
      this.side = side;
      this.atomCount = atomCount;
    }
  }

  /** Learns from {@code patchCount} patches of {@code pictures}. Flat pictures give no atoms. */
  public static AtomLearning learnAtoms(
      List<Picture> pictures, PatchSize size, int patchCount, long seed, Workers workers)
      throws IOException {
    Random random = new Random(seed);
    List<double[]> patches = WhitenedPatches.samplePatches(pictures, size.side, patchCount, random);
    double[][] points = new double[patches.size()][];
    Arrays.setAll(points, i -> createInitialPoint(size, random));
    double[] residualFractions = new double[points.length];
    workers.runJobs(
        points.length,
        () ->
            job -> {
              PatchEnergy energy = new PatchEnergy(patches.get(job), size.side);
              points[job] = minimizeEnergy(energy, points[job]);
              residualFractions[job] = energy.computeResidualFraction(points[job]);
            });
    List<ShapeParameters> shapes = new ArrayList<>();
    for (int i = 0; i < points.length; i++) {
      collectShapes(new PatchEnergy(patches.get(i), size.side), points[i], size.side, shapes);
    }
    return new AtomLearning(
        List.copyOf(shapes),
        points.length * size.atomCount,
        Arrays.stream(residualFractions).average().orElse(1));
  }

  /** Returns random atoms with uniform angles, and both scales from 1 to 3. */
  static double[] createInitialPoint(PatchSize size, Random random) {
    double[] point = new double[size.atomCount * PatchEnergy.PARAMETER_COUNT];
    for (int offset = 0; offset < point.length; offset += PatchEnergy.PARAMETER_COUNT) {
      point[offset + 1] = random.nextDouble() * (size.side - 1);
      point[offset + 2] = random.nextDouble() * (size.side - 1);
      point[offset + 3] = random.nextDouble() * Math.PI;
      point[offset + 4] = PatchEnergy.toLogit(1 + 2 * random.nextDouble(), size.side);
      point[offset + 5] = PatchEnergy.toLogit(1 + 2 * random.nextDouble(), size.side);
    }
    return point;
  }

  private static double[] minimizeEnergy(PatchEnergy energy, double[] start) {
    return new NonLinearConjugateGradientOptimizer(
            NonLinearConjugateGradientOptimizer.Formula.POLAK_RIBIERE,
            new SimpleValueChecker(0, 1e-7, MAX_ITERATIONS),
            0.05,
            1e-4,
            0.1,
            energy::preconditionGradient)
        .optimize(
            MaxEval.unlimited(),
            new ObjectiveFunction(energy::computeEnergy),
            new ObjectiveFunctionGradient(energy::computeGradient),
            GoalType.MINIMIZE,
            new InitialGuess(start))
        .getPoint();
  }

  private static void collectShapes(
      PatchEnergy energy, double[] point, int side, List<ShapeParameters> shapes) {
    double center = (side - 1) / 2.0;
    for (int offset = 0; offset < point.length; offset += PatchEnergy.PARAMETER_COUNT) {
      double scaleAcross = energy.toScale(point[offset + 4]);
      double scaleAlong = energy.toScale(point[offset + 5]);
      double centerDistance =
          Math.max(Math.abs(point[offset + 1] - center), Math.abs(point[offset + 2] - center));
      if (centerDistance <= side / 2.0 && scaleAcross <= scaleAlong) {
        shapes.add(
            new ShapeParameters(
                AtomShape.Profile.RIDGE, scaleAcross, scaleAlong, point[offset + 3]));
      }
    }
  }
}
