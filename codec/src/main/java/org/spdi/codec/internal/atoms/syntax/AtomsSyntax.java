package org.spdi.codec.internal.atoms.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.model.LogitTable;
import org.spdi.codec.internal.atoms.model.LowPassBase;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.entropy.RangeEncoder;
import org.spdi.codec.internal.task.Interrupts;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.SampleLayout;

/**
 * The bitstream syntax, shared by encoder and decoder. It codes a source composition while building
 * the decoded one. A decoder passes an empty source, whose values its range coder ignores.
 */
public final class AtomsSyntax implements PathTree.BranchCoder {
  private static final Atom PLACEHOLDER_ATOM = new Atom(-1, 0, 0, 0);
  private static final int BASE_LENGTH_COUNT = 24;

  private final AtomsModel model;
  private final LogisticModel probabilityModel;
  private final RangeCoder coder;
  private final @Nullable RangeDecoder truncatedDecoder;
  private final long maxAtoms;
  private final List<Atom> codedAtoms = new ArrayList<>();
  private final int[] coefficients = new int[3];
  private List<Atom> sourceAtoms = List.of();
  private int channelCount;
  private int bitPlaneCount;
  private int completePassCount;
  private int bitPlane;
  private int level;

  /**
   * The result of parsing.
   *
   * @param bitPlaneCount the number of bit planes in the whole stream
   * @param completePassCount the number of complete passes: the base, and then each bit plane
   */
  public record ParsedStream(
      AtomComposition composition, int bitPlaneCount, int completePassCount) {}

  private AtomsSyntax(
      AtomsModel model,
      LogisticModel probabilityModel,
      RangeCoder coder,
      @Nullable RangeDecoder truncatedDecoder,
      long maxAtoms) {
    this.model = model;
    this.probabilityModel = probabilityModel;
    this.coder = coder;
    this.truncatedDecoder = truncatedDecoder;
    this.maxAtoms = maxAtoms;
  }

  /** Writes {@code composition}, starting from the state of {@code probabilityModel}. */
  public static byte[] writeStream(
      AtomsModel model, LogisticModel probabilityModel, AtomComposition composition)
      throws FormatException {
    RangeEncoder coder = new RangeEncoder();
    AtomsSyntax syntax =
        new AtomsSyntax(model, probabilityModel, coder, null, AtomComposition.MAX_ATOMS);
    syntax.sourceAtoms = syntax.sortInStreamOrder(composition);
    syntax.codeComposition(composition);
    return coder.finish();
  }

  /** Reads a stream or, if not {@code complete}, the symbols that a prefix of one determines. */
  public static ParsedStream readStream(
      AtomsModel model, SampleLayout layout, byte[] bytes, boolean complete)
      throws FormatException {
    RangeDecoder coder = new RangeDecoder(bytes);
    // Each atom has a raw sign, so more than this can only come from the zeros past the end.
    long maxAtoms = Math.min(AtomComposition.MAX_ATOMS, 8L * bytes.length + 64);
    AtomsSyntax syntax =
        new AtomsSyntax(model, new LogisticModel(model), coder, complete ? null : coder, maxAtoms);
    Pyramid pyramid = new Pyramid(layout, Pyramid.MAX_REDUCTION);
    AtomComposition composition =
        syntax.codeComposition(
            new AtomComposition(pyramid, 0, AtomComposition.createEmptyBase(pyramid), List.of()));
    return new ParsedStream(composition, syntax.bitPlaneCount, syntax.completePassCount);
  }

  /** Selects the weights of one of the three decisions that a node's branch may take. */
  public static LogisticModel selectBranchWeights(
      LogisticModel probabilityModel, int node, int decision, int level, int bitPlane) {
    int context = node * 3 + decision;
    return probabilityModel
        .selectWeight(LogitTable.PATH, context)
        .selectWeight(LogitTable.PATH_LEVEL, context * 4 + Math.min(level, 3))
        .selectWeight(LogitTable.PATH_PLANE, context * 3 + Math.min(bitPlane, 2));
  }

  private AtomComposition codeComposition(AtomComposition source) throws FormatException {
    int reduction = 0;
    while (reduction < Pyramid.MAX_REDUCTION
        && coder.codeBits(1, reduction < source.pyramid().reduction() ? 1 : 0) == 1) {
      reduction++;
    }
    int stepIndex = coder.codeUniform(AtomComposition.STEP_COUNT, source.stepIndex());
    int count =
        coder.codeUniform(
            Atom.MAX_BIT_PLANES + 1,
            sourceAtoms.isEmpty() ? 0 : peekSourceAtom().getSignificancePlane() + 1);
    if (!isCertain()) {
      return source;
    }
    bitPlaneCount = count;
    Pyramid pyramid = new Pyramid(source.pyramid().layout(), reduction);
    Limits.checkLimit(
        (long) pyramid.getBlockColumnCount(0) * pyramid.getBlockRowCount(0),
        Pyramid.MAX_BLOCKS,
        "context blocks of atoms");
    channelCount = pyramid.getChannelCount();
    LowPassBase base = AtomComposition.createEmptyBase(pyramid);
    // A decoder's source is a placeholder, whose base may have another size.
    if (codeBase(
        source.pyramid().equals(pyramid) ? source.base() : base, base, stepIndex, pyramid)) {
      completePassCount = 1;
      codeBitPlanes(pyramid);
    }
    return new AtomComposition(pyramid, stepIndex, base, codedAtoms);
  }

  private boolean codeBase(LowPassBase source, LowPassBase base, int stepIndex, Pyramid pyramid) {
    // A finer base step, in pixel values, gives longer differences.
    int log2Precision = Pyramid.getSubsamplingShift(pyramid.getTopLevel()) - (stepIndex >> 3);
    boolean certain = true;
    for (int i = 0; i < base.getColumnCount() * base.getRowCount(); i++) {
      for (int channel = 0; channel < channelCount; channel++) {
        int sample = base.predictSample(channel, i);
        if (certain) {
          int difference =
              codeDifference(source.getSamples(channel)[i] - sample, channel, log2Precision);
          certain = isCertain();
          sample += certain ? difference : 0;
        }
        base.getSamples(channel)[i] =
            Math.max(-LowPassBase.MAX_SAMPLE, Math.min(LowPassBase.MAX_SAMPLE, sample));
      }
    }
    return certain;
  }

  private int codeDifference(int difference, int channel, int log2Precision) {
    int sourceLength = 32 - Integer.numberOfLeadingZeros(Math.abs(difference));
    int length = 0;
    while (length < BASE_LENGTH_COUNT - 1) {
      int relativeLength = Math.max(0, Math.min(BASE_LENGTH_COUNT - 1, length - log2Precision + 4));
      probabilityModel
          .selectWeight(LogitTable.BASE_LENGTH, channel * BASE_LENGTH_COUNT + length)
          .selectWeight(LogitTable.BASE_STEP, channel * BASE_LENGTH_COUNT + relativeLength);
      if (!probabilityModel.codeDecision(coder, length < sourceLength)) {
        break;
      }
      length++;
    }
    if (length == 0) {
      return 0;
    }
    int minMagnitude = 1 << (length - 1);
    int magnitude = minMagnitude + coder.codeBits(length - 1, Math.abs(difference) - minMagnitude);
    return coder.codeBits(1, difference < 0 ? 1 : 0) == 1 ? -magnitude : magnitude;
  }

  private void codeBitPlanes(Pyramid pyramid) throws FormatException {
    int topLevel = pyramid.getTopLevel();
    AtomDensityContext[] densityContext = new AtomDensityContext[topLevel + 2];
    boolean[] levelActive = new boolean[topLevel + 1];
    for (int i = topLevel; i >= 0; i--) {
      densityContext[i] = new AtomDensityContext(pyramid, i, densityContext[i + 1]);
    }
    for (bitPlane = bitPlaneCount - 1; bitPlane >= 0; bitPlane--) {
      for (int i = 0; i < codedAtoms.size(); i++) {
        if (!codeCoefficients(
            codedAtoms.get(i), i < sourceAtoms.size() ? sourceAtoms.get(i) : PLACEHOLDER_ATOM)) {
          return;
        }
      }
      for (level = topLevel; level >= 0; level--) {
        int context =
            (Math.min(level, 7) * 6 + Math.min(bitPlane, 5)) * 2 + (levelActive[level] ? 1 : 0);
        if (probabilityModel
            .selectWeight(LogitTable.LEVEL_ACTIVE, context)
            .codeDecision(coder, becomesSignificant(peekSourceAtom()))) {
          levelActive[level] = true;
          codeLevel(densityContext[level]);
        }
        if (!isCertain()) {
          return;
        }
      }
      completePassCount++;
    }
  }

  private void codeLevel(AtomDensityContext densityContext) throws FormatException {
    int rootCount = model.getTree().getChildCount(0);
    long nextFlagIndex = getNextFlagIndex(densityContext);
    long flagIndex = 0;
    for (int row = 0; row < densityContext.rowCount; row++) {
      for (int column = 0;
          column < densityContext.columnCount;
          column++, flagIndex += PathTree.MAX_CHILDREN) {
        for (int root = 0; root < rootCount; root++) {
          int count = 0;
          while (densityContext
              .selectFlagWeights(probabilityModel, column, row, root, bitPlane, count++)
              .codeDecision(coder, nextFlagIndex == flagIndex + root)) {
            if (!codeNewAtom(densityContext, column, row, root)) {
              return;
            }
            nextFlagIndex = getNextFlagIndex(densityContext);
          }
        }
      }
    }
  }

  private boolean codeNewAtom(AtomDensityContext densityContext, int column, int row, int root)
      throws FormatException {
    Interrupts.checkInterrupted();
    Atom source = peekSourceAtom();
    int leaf = model.getTree().codePath(coder, this, 1 + root, source.leaf);
    AtomShape shape = model.getShapes().get(leaf);
    int x =
        codePosition(
            source.x, column, densityContext.getBlockWidth(column), shape.getStrideX(level));
    int y =
        codePosition(source.y, row, densityContext.getBlockHeight(row), shape.getStrideY(level));
    Atom atom = new Atom(level, leaf, x, y);
    if (!codeCoefficients(atom, source)) {
      return false;
    }
    codedAtoms.add(atom);
    Limits.checkLimit(codedAtoms.size(), maxAtoms, "atoms in a stream of this length");
    densityContext.addAtom(column, row, root);
    return true;
  }

  private int codePosition(int position, int blockIndex, int pointCount, int stride) {
    int positionCount = (pointCount + stride - 1) / stride;
    return blockIndex * Pyramid.BLOCK_SIDE
        + stride * coder.codeUniform(positionCount, position % Pyramid.BLOCK_SIDE / stride);
  }

  @Override
  public int codeBranch(RangeCoder coder, int node, int child) {
    int childCount = model.getTree().getChildCount(node);
    if (childCount > 2
        && selectBranchWeights(probabilityModel, node, 0, level, bitPlane)
            .codeDecision(coder, child >= 2)) {
      return childCount > 3
              && selectBranchWeights(probabilityModel, node, 2, level, bitPlane)
                  .codeDecision(coder, child == 3)
          ? 3
          : 2;
    }
    return selectBranchWeights(probabilityModel, node, 1, level, bitPlane)
            .codeDecision(coder, child == 1)
        ? 1
        : 0;
  }

  /** Codes one bit plane of {@code atom}, and keeps it only if the stream determines all of it. */
  private boolean codeCoefficients(Atom atom, Atom source) {
    int significancePlane = atom.getSignificancePlane();
    int planeAge = significancePlane < 0 ? 0 : Math.min(significancePlane - bitPlane, 2);
    System.arraycopy(atom.coefficients, 0, coefficients, 0, 3);
    for (int channel = 0; channel < channelCount; channel++) {
      boolean bit = ((Math.abs(source.coefficients[channel]) >> bitPlane) & 1) == 1;
      if (coefficients[channel] != 0) {
        int firstRefinement = Math.abs(coefficients[channel]) >> bitPlane == 2 ? 1 : 0;
        if (probabilityModel
            .selectWeight(LogitTable.REFINEMENT, firstRefinement * 4 + Math.min(bitPlane, 3))
            .codeDecision(coder, bit)) {
          coefficients[channel] += Integer.signum(coefficients[channel]) << bitPlane;
        }
      } else if (codeSignificance(channel, planeAge, atom.level, bit)) {
        coefficients[channel] =
            (codeSign(channel, source.coefficients[channel] < 0) ? -1 : 1) << bitPlane;
      }
    }
    if (!isCertain()) {
      return false;
    }
    System.arraycopy(coefficients, 0, atom.coefficients, 0, 3);
    atom.missingPlaneCount = bitPlane;
    return true;
  }

  private boolean codeSignificance(int channel, int planeAge, int atomLevel, boolean bit) {
    int significantMask =
        (coefficients[channel == 0 ? 1 : 0] != 0 ? 2 : 0)
            + (coefficients[channel == 2 ? 1 : 2] != 0 ? 1 : 0);
    if (significantMask == 0 && channel == channelCount - 1) {
      return true;
    }
    int context = channel * 4 + significantMask;
    return probabilityModel
        .selectWeight(
            LogitTable.SIGNIFICANCE, (context * 3 + planeAge) * 4 + Math.min(atomLevel, 3))
        .selectWeight(LogitTable.SIGNIFICANCE_PLANE, context * 4 + Math.min(bitPlane, 3))
        .selectWeight(LogitTable.SIGNIFICANCE_CHANNEL, channel)
        .codeDecision(coder, bit);
  }

  private boolean codeSign(int channel, boolean negative) {
    if (channel == 0 || coefficients[0] == 0) {
      return coder.codeBits(1, negative ? 1 : 0) == 1;
    }
    boolean lumaNegative = coefficients[0] < 0;
    int context =
        channel == 1 ? 0 : coefficients[1] == 0 ? 1 : (coefficients[1] < 0) == lumaNegative ? 2 : 3;
    return probabilityModel
            .selectWeight(LogitTable.SAME_SIGN, context)
            .codeDecision(coder, negative == lumaNegative)
        == lumaNegative;
  }

  private boolean isCertain() {
    return truncatedDecoder == null || truncatedDecoder.isCertain();
  }

  private Atom peekSourceAtom() {
    return codedAtoms.size() < sourceAtoms.size()
        ? sourceAtoms.get(codedAtoms.size())
        : PLACEHOLDER_ATOM;
  }

  private boolean becomesSignificant(Atom atom) {
    return atom.level == level && atom.getSignificancePlane() == bitPlane;
  }

  private long getNextFlagIndex(AtomDensityContext densityContext) {
    return becomesSignificant(peekSourceAtom())
        ? computeFlagIndex(peekSourceAtom(), densityContext.columnCount)
        : -1;
  }

  /** Returns the index of an atom's flag within its level: by block, and then by root. */
  private long computeFlagIndex(Atom atom, int columnCount) {
    long blockIndex =
        (long) (atom.y / Pyramid.BLOCK_SIDE) * columnCount + atom.x / Pyramid.BLOCK_SIDE;
    return blockIndex * PathTree.MAX_CHILDREN + model.getTree().findChildIndex(0, atom.leaf);
  }

  private List<Atom> sortInStreamOrder(AtomComposition composition) {
    List<Atom> atoms = composition.atoms();
    long[] keys = new long[atoms.size()];
    for (int i = 0; i < keys.length; i++) {
      Atom atom = atoms.get(i);
      long pass = (Atom.MAX_BIT_PLANES - atom.getSignificancePlane()) * 32L + 31 - atom.level;
      long flagIndex =
          computeFlagIndex(atom, composition.pyramid().getBlockColumnCount(atom.level));
      keys[i] = pass << 48 | flagIndex << 24 | i;
    }
    Arrays.sort(keys);
    List<Atom> ordered = new ArrayList<>(keys.length);
    for (long key : keys) {
      ordered.add(atoms.get((int) (key & 0xffffff)));
    }
    return ordered;
  }
}
