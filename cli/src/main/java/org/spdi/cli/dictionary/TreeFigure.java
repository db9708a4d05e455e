package org.spdi.cli.dictionary;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.figures.FigureLayout;
import org.spdi.codec.internal.entropy.PathTree;

/** Renders a tree with its root at the left and a row for each leaf. */
final class TreeFigure {
  private static final int GAP = 6;
  private static final int EDGE_LENGTH = 28;

  private final PathTree tree;
  private final @Nullable BufferedImage[] nodeImages;
  private final int[] depths;
  private int rowHeight;
  private int levelWidth = EDGE_LENGTH;
  private int nextRow;

  private TreeFigure(PathTree tree) {
    this.tree = tree;
    nodeImages = new BufferedImage[tree.getNodeCount()];
    depths = new int[tree.getNodeCount()];
  }

  /**
   * Renders the subtree under {@code root}. {@code nodeRenderer} may return null for an inner node.
   */
  static BufferedImage renderTree(
      PathTree tree, int root, IntFunction<@Nullable BufferedImage> nodeRenderer) {
    TreeFigure figure = new TreeFigure(tree);
    for (int node = 0; node < tree.getNodeCount(); node++) {
      figure.measureNode(node, nodeRenderer.apply(node));
    }
    return figure.renderSubtree(root);
  }

  private void measureNode(int node, @Nullable BufferedImage nodeImage) {
    nodeImages[node] = nodeImage;
    depths[node] = node == 0 ? 0 : depths[tree.getParent(node)] + 1;
    if (nodeImage != null) {
      rowHeight = Math.max(rowHeight, nodeImage.getHeight() + GAP);
      if (tree.getChildCount(node) > 0) {
        levelWidth = Math.max(levelWidth, nodeImage.getWidth() + EDGE_LENGTH);
      }
    }
  }

  private BufferedImage renderSubtree(int root) {
    int width = 1;
    for (int node = 0; node < tree.getNodeCount(); node++) {
      BufferedImage nodeImage = nodeImages[node];
      width = Math.max(width, getNodeX(node) + (nodeImage == null ? 0 : nodeImage.getWidth()));
    }
    BufferedImage image = FigureLayout.createWhiteImage(width, tree.getLeafCount() * rowHeight);
    Graphics2D graphics = FigureLayout.createGraphics(image);
    graphics.setColor(Color.GRAY);
    drawSubtree(graphics, root);
    graphics.dispose();
    return image.getSubimage(getNodeX(root), 0, width - getNodeX(root), nextRow * rowHeight);
  }

  /** Draws the subtree under {@code node}, and returns the y coordinate of the node's center. */
  private int drawSubtree(Graphics2D graphics, int node) {
    int[] childYs = new int[tree.getChildCount(node)];
    for (int i = 0; i < childYs.length; i++) {
      childYs[i] = drawSubtree(graphics, tree.getFirstChild(node) + i);
    }
    int centerY =
        childYs.length == 0
            ? nextRow++ * rowHeight + rowHeight / 2
            : (childYs[0] + childYs[childYs.length - 1]) / 2;
    for (int i = 0; i < childYs.length; i++) {
      int child = tree.getFirstChild(node) + i;
      int forkX = (depths[node] + 1) * levelWidth - EDGE_LENGTH / 2;
      Path2D line = new Path2D.Float();
      line.moveTo(getNodeX(node), centerY);
      line.lineTo(forkX, centerY);
      line.lineTo(forkX, childYs[i]);
      line.lineTo(getNodeX(child), childYs[i]);
      graphics.draw(line);
    }
    BufferedImage nodeImage = nodeImages[node];
    if (nodeImage != null) {
      graphics.drawImage(nodeImage, getNodeX(node), centerY - nodeImage.getHeight() / 2, null);
    }
    return centerY;
  }

  // Leaves are aligned at the maximum depth, which is the last node's.
  private int getNodeX(int node) {
    return levelWidth * depths[tree.getChildCount(node) == 0 ? depths.length - 1 : node];
  }
}
