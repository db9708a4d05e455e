package org.spdi.training.atoms;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.model.LogitTable;
import org.spdi.codec.internal.atoms.syntax.AtomComposition;
import org.spdi.codec.internal.atoms.syntax.AtomsSyntax;
import org.spdi.codec.internal.atoms.syntax.LogisticModel;
import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.picture.FormatException;

/** Fits a model's initial logits to the decisions that the real coder makes for compositions. */
final class LogisticModelTrainer {
  private static final int EPOCHS = 3;

  /** Keeps the weights of rare contexts near where they started. */
  private static final double DAMPING = 30;

  private static final double LEARNING_RATE = 0.25;

  private LogisticModelTrainer() {}

  /** Returns a model whose only prior is that most blocks get no atom. */
  @SuppressWarnings("EnumOrdinal") // The order of the tables is part of the format.
  static AtomsModel createUntrainedModel(AtomTree tree) throws FormatException {
    int[] offsets = LogitTable.computeOffsets(tree.getTree().getNodeCount());
    short[] weights = new short[LogitTable.countWeights(tree.getTree().getNodeCount())];
    int area = LogitTable.FLAG_AREA.ordinal();
    Arrays.fill(weights, offsets[area], offsets[area + 1], (short) (-3 * AtomsModel.WEIGHT_UNIT));
    byte[] rates = new byte[LogitTable.values().length];
    for (LogitTable table : LogitTable.values()) {
      rates[table.ordinal()] = (byte) getAdaptationRate(table);
    }
    return new AtomsModel(tree.getTree(), tree.getLeafShapes(), rates, weights);
  }

  /** Returns how fast a table adapts. What differs most between pictures adapts fastest. */
  private static int getAdaptationRate(LogitTable table) {
    return switch (table) {
      case SAME_SIGN, SIGNIFICANCE_CHANNEL -> 160;
      case BASE_STEP, PATH -> 80;
      case FLAG_PLANE, FLAG_ROOT -> 48;
      case PATH_LEVEL, FLAG_NEIGHBORS, SIGNIFICANCE, SIGNIFICANCE_PLANE, REFINEMENT, LEVEL_ACTIVE ->
          16;
      default -> 4;
    };
  }

  /** Descends from a model's weights by AdaGrad, one composition at a time. */
  static AtomsModel fitWeights(
      AtomsModel initialModel, List<AtomComposition> compositions, Random random)
      throws FormatException {
    short[] stored = initialModel.getInitialWeights();
    double[] weights = new double[stored.length];
    Arrays.setAll(weights, i -> stored[i]);
    double[] gradientSquares = new double[stored.length];
    double[] gradient = new double[stored.length];
    List<AtomComposition> order = new ArrayList<>(compositions);
    AtomsModel model = initialModel;
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      Collections.shuffle(order, random);
      for (AtomComposition composition : order) {
        Arrays.fill(gradient, 0);
        LogisticModel probabilityModel =
            new LogisticModel(model) {
              @Override
              protected void observeError(int weight, int error) {
                gradient[weight] += error / (double) RangeCoder.PROBABILITY_SCALE;
              }
            };
        AtomsSyntax.writeStream(model, probabilityModel, composition);
        for (int i = 0; i < weights.length; i++) {
          gradientSquares[i] += gradient[i] * gradient[i];
          weights[i] +=
              AtomsModel.WEIGHT_UNIT
                  * LEARNING_RATE
                  / (1 + epoch)
                  * gradient[i]
                  / Math.sqrt(DAMPING + gradientSquares[i]);
          stored[i] =
              (short) Math.max(-Short.MAX_VALUE, Math.min(Short.MAX_VALUE, Math.round(weights[i])));
        }
        model =
            new AtomsModel(
                initialModel.getTree(),
                initialModel.getShapes(),
                initialModel.getAdaptationRates(),
                stored);
      }
    }
    return model;
  }
}
