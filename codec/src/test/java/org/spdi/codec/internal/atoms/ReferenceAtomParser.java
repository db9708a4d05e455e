package org.spdi.codec.internal.atoms;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.picture.SampleLayout;

/** An unoptimized parser of complete streams that follows docs/format/atoms.md line by line. */
final class ReferenceAtomParser {
  private static final int[] TABLE_SIZES = {
    72, 72, 96, 36, 48, 5, 60, 100, 100, 100, 100, 144, 48, 3, 4, 8, 3, 12, 9
  };
  private static final int[] BIN_THRESHOLDS = {1, 2, 3, 4, 6, 9, 13, 20, 32};
  private static final int ALL_ROOTS = -1;

  static final class ParsedAtom {
    final int[] coefficients = new int[3];
    int level;
    int significancePlane;
    int x;
    int y;
    AtomShape shape;
  }

  final SampleLayout layout;
  final int channelCount;
  final int stepIndex;
  final int bitPlaneCount;
  final int[][][] base;
  final List<ParsedAtom> atoms = new ArrayList<>();
  int reduction;
  int topLevel = 1;

  private final AtomsModel model;
  private final RangeDecoder decoder;
  private final int[][] weights = new int[TABLE_SIZES.length][];
  private final byte[] adaptationRates;
  private final int[] probabilityOfOne = new int[640];
  private final Map<List<Integer>, Integer> nearCounts = new HashMap<>();
  private final Map<List<Integer>, Integer> finerCounts = new HashMap<>();

  ReferenceAtomParser(AtomsModel model, SampleLayout layout, byte[] bytes) {
    this.model = model;
    this.layout = layout;
    channelCount = layout.colours().planes();
    adaptationRates = model.getAdaptationRates();
    initializeProbabilityModel();
    decoder = new RangeDecoder(bytes);
    while (reduction < 15 && decoder.codeBits(1, 0) == 1) {
      reduction++;
    }
    stepIndex = decoder.codeUniform(128, 0);
    bitPlaneCount = decoder.codeUniform(16, 0);
    while (getGridWidth(topLevel) > 8 || getGridHeight(topLevel) > 8) {
      topLevel++;
    }
    base =
        new int[channelCount][(getGridHeight(topLevel) + 1) / 2][(getGridWidth(topLevel) + 1) / 2];
    for (int y = 0; y < base[0].length; y++) {
      for (int x = 0; x < base[0][0].length; x++) {
        for (int channel = 0; channel < channelCount; channel++) {
          readBaseSample(base[channel], channel, x, y);
        }
      }
    }
    int[] wasActive = new int[topLevel + 1];
    for (int bitPlane = bitPlaneCount - 1; bitPlane >= 0; bitPlane--) {
      for (ParsedAtom atom : atoms) {
        readCoefficients(atom, bitPlane);
      }
      for (int level = topLevel; level >= 0; level--) {
        if (decodeDecision(
            2, (Math.min(level, 7) * 6 + Math.min(bitPlane, 5)) * 2 + wasActive[level])) {
          wasActive[level] = 1;
          readLevel(level, bitPlane);
        }
      }
    }
  }

  static int halveSize(int size, int shift) {
    return (int) ((size - 1L) >> shift) + 1;
  }

  static int getLevelShift(int level) {
    return Math.max(0, level - 1);
  }

  static int clampValue(int value, int min, int max) {
    return Math.max(min, Math.min(max, value));
  }

  int getGridWidth(int level) {
    return halveSize(layout.width(), reduction + getLevelShift(level));
  }

  int getGridHeight(int level) {
    return halveSize(layout.height(), reduction + getLevelShift(level));
  }

  private void initializeProbabilityModel() {
    short[] stored = model.getInitialWeights();
    int weightIndex = 0;
    for (int table = 0; table < TABLE_SIZES.length; table++) {
      weights[table] =
          new int[TABLE_SIZES[table] * (table >= 16 ? model.getTree().getNodeCount() : 1)];
      for (int i = 0; i < weights[table].length; i++) {
        weights[table][i] = 64 * stored[weightIndex++];
      }
    }
    double a = 0.984496437;
    for (int i = 0; i < 320; i++) {
      probabilityOfOne[320 + i] = Math.min(32766, (int) (32768 / (1 + a)));
      probabilityOfOne[319 - i] = 32768 - probabilityOfOne[320 + i];
      a *= 0.969233234;
    }
  }

  /** {@code indices} holds one index for each table, starting at {@code firstTable}. */
  private boolean decodeDecision(int firstTable, int... indices) {
    int sum = 0;
    for (int i = 0; i < indices.length; i++) {
      sum += weights[firstTable + i][indices[i]];
    }
    int probability = probabilityOfOne[clampValue(sum >> 11, -320, 319) + 320];
    int bit = decoder.codeBit(32768 - probability, 0);
    for (int i = 0; i < indices.length; i++) {
      weights[firstTable + i][indices[i]] +=
          ((32768 * bit - probability) * (adaptationRates[firstTable + i] & 255) + 256) >> 9;
    }
    return bit == 1;
  }

  private void readBaseSample(int[][] samples, int channel, int x, int y) {
    int length = 0;
    int offset = 4 - getLevelShift(topLevel) + (stepIndex >> 3);
    while (length < 23
        && decodeDecision(
            0, 24 * channel + length, 24 * channel + clampValue(length + offset, 0, 23))) {
      length++;
    }
    int difference = 0;
    if (length > 0) {
      difference = (1 << (length - 1)) + decoder.codeBits(length - 1, 0);
      difference *= 1 - 2 * decoder.codeBits(1, 0);
    }
    int left = x > 0 ? samples[y][x - 1] : 0;
    int prediction = y == 0 ? left : x == 0 ? samples[y - 1][x] : (left + samples[y - 1][x]) >> 1;
    samples[y][x] = clampValue(prediction + difference, 1 - (1 << 22), (1 << 22) - 1);
  }

  private void readLevel(int level, int bitPlane) {
    for (int row = 0; 8 * row < getGridHeight(level); row++) {
      for (int column = 0; 8 * column < getGridWidth(level); column++) {
        for (int root = 0; root < model.getTree().getChildCount(0); root++) {
          for (int count = 0; readAtomFlag(level, bitPlane, column, row, root, count); count++) {
            readNewAtom(level, bitPlane, column, row, root);
          }
        }
      }
    }
  }

  private boolean readAtomFlag(int level, int bitPlane, int column, int row, int root, int count) {
    int nearBin = quantizeCount(nearCounts, List.of(level, column, row, ALL_ROOTS));
    int aboveBin = quantizeCount(nearCounts, getCoveringBlockKey(level, column, row, ALL_ROOTS));
    return decodeDecision(
        3,
        (root * 3 + Math.min(count, 2)) * 3 + Math.min(level, 2),
        Math.min(level, 7) * 6 + Math.min(bitPlane, 5),
        Math.min(8, getGridWidth(level) - 8 * column)
            * Math.min(8, getGridHeight(level) - 8 * row)
            / 16,
        (nearBin * 2 + Math.min(count, 1)) * 3 + Math.min(bitPlane, 2),
        nearBin * 10 + quantizeCount(nearCounts, List.of(level, column, row, root)),
        nearBin * 10 + aboveBin,
        aboveBin * 10 + quantizeCount(nearCounts, getCoveringBlockKey(level, column, row, root)),
        quantizeCount(finerCounts, List.of(level, column, row, ALL_ROOTS)) * 10
            + quantizeCount(finerCounts, List.of(level, column, row, root)));
  }

  private static List<Integer> getCoveringBlockKey(int level, int column, int row, int root) {
    return level == 0
        ? List.of(1, column, row, root)
        : List.of(level + 1, column >> 1, row >> 1, root);
  }

  private static int quantizeCount(Map<List<Integer>, Integer> counts, List<Integer> key) {
    int bin = 0;
    while (bin < 9 && counts.getOrDefault(key, 0) >= BIN_THRESHOLDS[bin]) {
      bin++;
    }
    return bin;
  }

  private void readNewAtom(int level, int bitPlane, int column, int row, int root) {
    PathTree tree = model.getTree();
    int node = 1 + root;
    for (int childCount = tree.getChildCount(node);
        childCount > 0;
        childCount = tree.getChildCount(node)) {
      int child;
      if (childCount > 2 && readPathDecision(node * 3, level, bitPlane)) {
        child = childCount > 3 && readPathDecision(node * 3 + 2, level, bitPlane) ? 3 : 2;
      } else {
        child = readPathDecision(node * 3 + 1, level, bitPlane) ? 1 : 0;
      }
      node = tree.getFirstChild(node) + child;
    }
    ParsedAtom atom = new ParsedAtom();
    atom.level = level;
    atom.significancePlane = bitPlane;
    atom.shape = model.getShapes().get(tree.getLeafIndex(node));
    int strides = atom.shape.log2Strides() >> (level == 0 ? 0 : 4);
    atom.x = readGridPosition(column, getGridWidth(level), 1 << (strides & 3));
    atom.y = readGridPosition(row, getGridHeight(level), 1 << ((strides >> 2) & 3));
    readCoefficients(atom, bitPlane);
    atoms.add(atom);
    for (int rootKey : new int[] {root, ALL_ROOTS}) {
      finerCounts.merge(getCoveringBlockKey(level, column, row, rootKey), 1, Integer::sum);
      for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
          nearCounts.merge(
              List.of(level, column + dx, row + dy, rootKey), 3 - dx * dx - dy * dy, Integer::sum);
        }
      }
    }
  }

  private int readGridPosition(int blockIndex, int pointCount, int stride) {
    int positionCount = (int) Math.ceil(Math.min(8, pointCount - 8 * blockIndex) / (double) stride);
    return 8 * blockIndex + stride * decoder.codeUniform(positionCount, 0);
  }

  private boolean readPathDecision(int index, int level, int bitPlane) {
    return decodeDecision(
        16, index, index * 4 + Math.min(level, 3), index * 3 + Math.min(bitPlane, 2));
  }

  private void readCoefficients(ParsedAtom atom, int bitPlane) {
    int[] coefficients = atom.coefficients;
    int age = Math.min(atom.significancePlane - bitPlane, 2);
    for (int channel = 0; channel < channelCount; channel++) {
      if (coefficients[channel] != 0) {
        if (decodeDecision(
            15,
            (Math.abs(coefficients[channel]) >> bitPlane == 2 ? 4 : 0) + Math.min(bitPlane, 3))) {
          coefficients[channel] += coefficients[channel] < 0 ? -(1 << bitPlane) : 1 << bitPlane;
        }
        continue;
      }
      int others = 0;
      for (int other = 0; other < 3; other++) {
        others = other == channel ? others : 2 * others + (coefficients[other] != 0 ? 1 : 0);
      }
      int index = channel * 4 + others;
      if ((others == 0 && channel == channelCount - 1)
          || decodeDecision(
              11,
              (index * 3 + age) * 4 + Math.min(atom.level, 3),
              index * 4 + Math.min(bitPlane, 3),
              channel)) {
        int context =
            channel == 1
                ? 0
                : coefficients[1] == 0
                    ? 1
                    : Integer.signum(coefficients[1]) == Integer.signum(coefficients[0]) ? 2 : 3;
        boolean negative =
            (channel == 0 || coefficients[0] == 0)
                ? decoder.codeBits(1, 0) == 1
                : decodeDecision(14, context) == (coefficients[0] < 0);
        coefficients[channel] = negative ? -(1 << bitPlane) : 1 << bitPlane;
      }
    }
  }
}
