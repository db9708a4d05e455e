package org.spdi.training.atoms;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.search.AtomsEncoder;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.work.Progress;
import org.spdi.dictionaries.BundledParts;

class AtomsTrainingTest {
  private static final double STRIPE_ANGLE = 0.6;

  @Test
  void gradientMatchesFiniteDifference() {
    Random random = new Random(1);
    PatchEnergy energy = new PatchEnergy(random.doubles(256, -1, 1).toArray(), 16);
    double[] point = AtomLearning.createInitialPoint(AtomLearning.PatchSize.SMALL, random);
    for (int offset = 0; offset < point.length; offset += PatchEnergy.PARAMETER_COUNT) {
      point[offset] = random.nextGaussian();
    }
    double[] gradient = energy.computeGradient(point);
    for (int i = 0; i < point.length; i++) {
      double[] perturbed = point.clone();
      perturbed[i] += 1e-6;
      double upperEnergy = energy.computeEnergy(perturbed);
      perturbed[i] -= 2e-6;
      assertEquals(
          (upperEnergy - energy.computeEnergy(perturbed)) / 2e-6,
          gradient[i],
          1e-4,
          "parameter " + i);
    }
  }

  @Test
  void learnedAtomsAlignWithStripes() throws IOException {
    AtomLearning learning =
        AtomLearning.learnAtoms(
            List.of(createStripes(1)), AtomLearning.PatchSize.SMALL, 6, 1, Workers.SERIAL);
    assertTrue(learning.residualEnergyFraction() < 0.1);
    long alignedCount =
        learning.shapes().stream()
            .filter(shape -> Math.abs(shape.angle() - STRIPE_ANGLE) < 0.1)
            .count();
    assertTrue(
        alignedCount > learning.shapes().size() / 3,
        alignedCount + " of " + learning.shapes().size());
  }

  @Test
  void rootsSeparateFourOrientations() throws IOException {
    Random random = new Random(2);
    List<ShapeParameters> shapes = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      double angle = 0.3 + i % 4 * Math.PI / 4 + 0.2 * random.nextDouble();
      shapes.add(
          new ShapeParameters(AtomShape.Profile.RIDGE, 1 + 0.3 * random.nextDouble(), 4, angle));
    }
    AtomTree atoms = AtomTree.clusterShapes(shapes, 1);
    PathTree tree = atoms.getTree();
    assertEquals(shapes.size(), tree.getLeafCount());
    int[] rootOfOrientation = {-1, -1, -1, -1};
    for (int leaf = 0; leaf < tree.getLeafCount(); leaf++) {
      int orientation = (int) (atoms.getLeafShapes().get(leaf).getAngle() / (Math.PI / 4));
      assertTrue(
          rootOfOrientation[orientation] < 0
              || rootOfOrientation[orientation] == tree.findChildIndex(0, leaf));
      rootOfOrientation[orientation] = tree.findChildIndex(0, leaf);
    }
    assertEquals(4, tree.getChildCount(0));
  }

  @Test
  void clustersIdenticalShapes() throws IOException {
    List<ShapeParameters> shapes =
        Collections.nCopies(50, new ShapeParameters(AtomShape.Profile.RIDGE, 1, 2, 0));
    assertEquals(50, AtomTree.clusterShapes(shapes, 1).getLeafShapes().size());
  }

  @Test
  void trainingIsIndependentOfThreadCount() throws IOException {
    Picture flat = new Picture(new SampleLayout(1, 3, SampleLayout.Colours.RGB, 8, false));
    AtomsTrainer trainer = new AtomsTrainer(List.of(createStripes(1), flat), 7, null, 0.005);
    assertArrayEquals(
        trainer.trainModel(Workers.SERIAL).toBytes(),
        trainer.trainModel(new Workers(2, Progress.NONE)).toBytes());
  }

  @Test
  void adaptationImprovesPsnrOnHeldOutImage() throws IOException {
    AtomsModel bundled = AtomsModel.parse(BundledParts.read("atoms", 1));
    AtomsModel adapted =
        new AtomsTrainer(List.of(createStripes(1), createStripes(2)), 1, bundled, 0.02)
            .trainModel(Workers.SERIAL);
    double gain = measurePsnr(adapted, createStripes(3)) - measurePsnr(bundled, createStripes(3));
    assertTrue(gain > 0.1, gain + " dB");
  }

  @Test
  void paperPursuitImprovesPsnrWithEachAtom() throws IOException {
    PaperPursuit pursuit = createPaperPursuit(false);
    for (int i = 0; i < 20; i++) {
      double previousPsnr = pursuit.computePsnr();
      pursuit.addAtom();
      assertTrue(pursuit.computePsnr() > previousPsnr);
    }
  }

  @Test
  void paperPursuitHasHigherPsnrWithFullSearch() throws IOException {
    PaperPursuit treeSearch = createPaperPursuit(false);
    PaperPursuit fullSearch = createPaperPursuit(true);
    for (int i = 0; i < 20; i++) {
      treeSearch.addAtom();
      fullSearch.addAtom();
    }
    assertTrue(fullSearch.computePsnr() > treeSearch.computePsnr());
  }

  private static PaperPursuit createPaperPursuit(boolean fullSearch) throws IOException {
    List<ShapeParameters> shapes = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      shapes.add(new ShapeParameters(AtomShape.Profile.RIDGE, 1 + i % 2, 4, i * Math.PI / 24));
    }
    double[] image = new Random(4).doubles(PaperPursuit.SIDE * PaperPursuit.SIDE, 0, 255).toArray();
    return new PaperPursuit(image, AtomTree.clusterShapes(shapes, 1), fullSearch);
  }

  private static double measurePsnr(AtomsModel model, Picture picture) throws IOException {
    byte[] stream = new AtomsEncoder(model, picture, 3).encode(200, Workers.SERIAL);
    return AtomsBenchmark.computePsnr(
        picture, AtomsBenchmark.decodeLayer(model, stream, picture.layout()));
  }

  private static Picture createStripes(long seed) {
    Picture picture = new Picture(new SampleLayout(64, 64, SampleLayout.Colours.GREY, 8, false));
    double[] phases = new Random(seed).doubles(3, 0, 7).toArray();
    for (int y = 0; y < 64; y++) {
      for (int x = 0; x < 64; x++) {
        double distance = x * Math.cos(STRIPE_ANGLE) + y * Math.sin(STRIPE_ANGLE);
        double value = 128;
        for (int i = 0; i < phases.length; i++) {
          value += 35 * Math.sin((0.5 + 0.37 * i) * distance + phases[i]);
        }
        picture.set(0, x, y, (int) value);
      }
    }
    return picture;
  }
}
