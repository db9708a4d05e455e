package org.spdi.cli.dictionary;

import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.spdi.cli.figures.FigureLayout;
import org.spdi.cli.figures.FigureLayout.Panel;
import org.spdi.cli.figures.Mosaic;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.search.SymmetricPatch;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.internal.transform.reconstruction.Dct;

/** Renders a dictionary's atoms and transforms. */
final class DictionaryFigures {
  private static final int ATOM_RADIUS = 15;
  private static final int ATOM_SIDE = 2 * ATOM_RADIUS + 1;
  private static final int ATOMS_PER_ROW = 16;
  private static final int MAX_BASIS_FUNCTIONS = 24;
  private static final int MIN_RENDERED_WIDTH = 32;

  private DictionaryFigures() {}

  /** Renders every atom, in the order of the tree's leaves. */
  static BufferedImage renderAtoms(AtomsModel model) {
    List<double[]> atoms =
        model.getShapes().stream()
            .map(leaf -> Mosaic.sampleAtom(SymmetricPatch.of(leaf, 0, ATOM_RADIUS), ATOM_RADIUS))
            .toList();
    return Mosaic.renderPatches(atoms, ATOM_SIDE, ATOMS_PER_ROW, 2);
  }

  /** Renders the atom tree, with the centroid of each inner node. */
  static BufferedImage renderAtomTree(AtomsModel model) {
    SymmetricPatch[] centroids =
        SymmetricPatch.computeTreeCentroids(model.getTree(), model.getShapes(), 0, ATOM_RADIUS);
    PathTree tree = model.getTree();
    List<Panel> branches = new ArrayList<>();
    for (int i = 0; i < Math.max(1, tree.getChildCount(0)); i++) {
      int root = tree.getChildCount(0) == 0 ? 0 : tree.getFirstChild(0) + i;
      BufferedImage branch =
          TreeFigure.renderTree(
              tree,
              root,
              node ->
                  Mosaic.renderPatch(
                      Mosaic.sampleAtom(centroids[node], ATOM_RADIUS), ATOM_SIDE, 1));
      branches.add(new Panel("Branch " + (i + 1), branch));
    }
    return FigureLayout.renderGrid(branches, branches.size());
  }

  /** Renders a shape's mode tree, with the first basis functions of each leaf's transform. */
  static BufferedImage renderTransforms(ShapeModel model) {
    BlockShape shape = model.shape;
    return TreeFigure.renderTree(
        model.tree,
        0,
        node ->
            model.tree.getChildCount(node) > 0
                ? null
                : Mosaic.renderPatches(
                    computeBasisFunctions(model, model.getMode(model.tree.getLeafIndex(node))),
                    shape.width,
                    Math.min(MAX_BASIS_FUNCTIONS, shape.lowFrequencyCount),
                    Math.max(1, MIN_RENDERED_WIDTH / shape.width)));
  }

  private static List<double[]> computeBasisFunctions(ShapeModel model, int mode) {
    BlockShape shape = model.shape;
    boolean transposed = shape.isSquare() && mode % 2 == 1;
    float[][] rows = model.getBlockClass(mode).synthesis.getRows();
    Dct dct = new Dct();
    float[] pixels = new float[shape.area];
    List<double[]> functions = new ArrayList<>();
    for (int row = 0; row < Math.min(MAX_BASIS_FUNCTIONS, rows.length); row++) {
      dct.computeInverse(
          shape,
          rows[row],
          shape.lowFrequencyCount,
          0,
          pixels,
          0,
          transposed ? shape.width : 1,
          transposed ? 1 : shape.width);
      double[] function = new double[shape.area];
      Arrays.setAll(function, i -> pixels[i]);
      functions.add(function);
    }
    return functions;
  }
}
