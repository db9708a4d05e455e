package org.spdi.codec.internal.entropy;

import org.spdi.codec.picture.DictionaryException;
import org.spdi.codec.picture.FormatException;

/**
 * A tree whose leaves are sent as paths from the root. Nodes are numbered breadth first from the
 * root, 0, and leaves are numbered from 0 in the order of their nodes.
 */
public final class PathTree {
  /** The most children that a node may have. */
  public static final int MAX_CHILDREN = 4;

  /** A layer's probability model for the branches of a tree. */
  public interface BranchCoder {
    /** Codes which child of a node the path takes, counted from 0, and returns it. */
    int codeBranch(RangeCoder coder, int node, int child);
  }

  private final int[] firstChildren;
  private final int[] parents;
  private final int[] leafOfNode;
  private final int[] nodeOfLeaf;

  /** Builds the tree in which each node, in order, has the given number of children. */
  public PathTree(byte[] childCounts) throws FormatException {
    int nodeCount = childCounts.length;
    firstChildren = new int[nodeCount + 1];
    parents = new int[nodeCount];
    leafOfNode = new int[nodeCount];
    firstChildren[0] = 1;
    int leafCount = 0;
    for (int node = 0; node < nodeCount; node++) {
      int count = childCounts[node];
      int first = firstChildren[node];
      if (count < 0
          || count == 1
          || count > MAX_CHILDREN
          || first <= node
          || first + count > nodeCount) {
        throw new DictionaryException("a dictionary tree is malformed at node " + node);
      }
      firstChildren[node + 1] = first + count;
      for (int i = 0; i < count; i++) {
        parents[first + i] = node;
      }
      leafOfNode[node] = count == 0 ? leafCount++ : -1;
    }
    if (leafCount == 0) {
      throw new DictionaryException("a dictionary tree has no leaves");
    }
    nodeOfLeaf = new int[leafCount];
    for (int node = 0; node < nodeCount; node++) {
      if (leafOfNode[node] >= 0) {
        nodeOfLeaf[leafOfNode[node]] = node;
      }
    }
  }

  /** Codes the path from a node down to a leaf below it, and returns the leaf. */
  public int codePath(RangeCoder coder, BranchCoder branchCoder, int startNode, int leaf) {
    int node = startNode;
    while (leafOfNode[node] < 0) {
      node = firstChildren[node] + branchCoder.codeBranch(coder, node, findChildIndex(node, leaf));
    }
    return leafOfNode[node];
  }

  /** Returns which child of a node leads to a leaf, or 0 if none does. */
  public int findChildIndex(int node, int leaf) {
    for (int descendant = nodeOfLeaf[leaf]; descendant > node; descendant = parents[descendant]) {
      if (parents[descendant] == node) {
        return descendant - firstChildren[node];
      }
    }
    return 0;
  }

  public int getNodeCount() {
    return parents.length;
  }

  public int getLeafCount() {
    return nodeOfLeaf.length;
  }

  public int getChildCount(int node) {
    return firstChildren[node + 1] - firstChildren[node];
  }

  public int getFirstChild(int node) {
    return firstChildren[node];
  }

  public int getParent(int node) {
    return parents[node];
  }

  /** Returns the leaf that a node is, or -1 for an inner node. */
  public int getLeafIndex(int node) {
    return leafOfNode[node];
  }

  public int getLeafNode(int leaf) {
    return nodeOfLeaf[leaf];
  }
}
