package org.spdi.cli.figures;

import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.atoms.search.SymmetricPatch;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.training.atoms.AtomTree;

/** The first three levels of a tree of atoms, with their power spectra. */
public final class AtomTreeFigure {
  private static final int RADIUS = 10;
  private static final int SIDE = 2 * RADIUS + 1;
  private static final int ZOOM = 3;
  private static final int MAX_CHILDREN = PathTree.MAX_CHILDREN;

  private AtomTreeFigure() {}

  /** Renders each level as a mosaic with a row for each parent, and the spectra below the atoms. */
  public static BufferedImage renderTree(AtomTree atoms) {
    PathTree tree = atoms.getTree();
    SymmetricPatch[] centroids = atoms.computeCentroids(RADIUS);
    List<Integer> roots = listChildren(tree, List.of(0));
    List<Integer> secondLevel = listChildren(tree, roots);
    List<List<Integer>> levels =
        List.of(roots, secondLevel, listChildren(tree, secondLevel.subList(0, MAX_CHILDREN)));
    List<String> captions =
        List.of("The roots", "Their children, a row for each", "The children of the first row");
    List<FigureLayout.Panel> panels = new ArrayList<>();
    for (boolean showsSpectra : new boolean[] {false, true}) {
      for (int level = 0; level < levels.size(); level++) {
        List<double[]> patches = new ArrayList<>();
        for (int node : levels.get(level)) {
          double[] samples =
              node < 0 ? new double[SIDE * SIDE] : Mosaic.sampleAtom(centroids[node], RADIUS);
          patches.add(showsSpectra ? computePowerSpectrum(samples) : samples);
        }
        panels.add(
            new FigureLayout.Panel(
                showsSpectra ? "Power spectra" : captions.get(level),
                Mosaic.renderPatches(patches, SIDE, level == 0 ? 1 : MAX_CHILDREN, ZOOM)));
      }
    }
    return FigureLayout.renderGrid(panels, levels.size());
  }

  /** Lists four children for each parent, with -1 for those that it lacks. */
  private static List<Integer> listChildren(PathTree tree, List<Integer> parents) {
    List<Integer> children = new ArrayList<>();
    for (int parent : parents) {
      for (int i = 0; i < MAX_CHILDREN; i++) {
        children.add(
            parent >= 0 && i < tree.getChildCount(parent) ? tree.getFirstChild(parent) + i : -1);
      }
    }
    return children;
  }

  /** Returns the power at each frequency, with DC at the center. */
  private static double[] computePowerSpectrum(double[] samples) {
    double[] power = new double[samples.length];
    for (int frequency = 0; frequency < power.length; frequency++) {
      double real = 0;
      double imaginary = 0;
      for (int i = 0; i < samples.length; i++) {
        int phase =
            (frequency % SIDE - RADIUS) * (i % SIDE) + (frequency / SIDE - RADIUS) * (i / SIDE);
        real += samples[i] * Math.cos(2 * Math.PI * phase / SIDE);
        imaginary += samples[i] * Math.sin(2 * Math.PI * phase / SIDE);
      }
      power[frequency] = real * real + imaginary * imaginary;
    }
    return power;
  }
}
