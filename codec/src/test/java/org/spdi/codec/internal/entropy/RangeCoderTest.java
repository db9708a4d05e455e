package org.spdi.codec.internal.entropy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spdi.codec.picture.FormatException;

class RangeCoderTest {
  private static final char[] SKEWED_CDF = {0, 1, 30000, 32767, 32768};

  /** Codes a random value by a random method, and returns the coder's result minus the value. */
  private static int codeRandomValue(RangeCoder coder, Random random) {
    int value = random.nextInt(Integer.MAX_VALUE - 1) >> random.nextInt(31);
    int count = 1 + random.nextInt(random.nextBoolean() ? 31 : 32767);
    return switch (random.nextInt(5)) {
      case 0 -> coder.codeBit(count, value & 1) - (value & 1);
      case 1 -> coder.codeSymbol(SKEWED_CDF, 0, value & 3) - (value & 3);
      case 2 -> coder.codeUniform(count, value % count) - value % count;
      case 3 -> coder.codeBits(31, value) - value;
      default -> coder.codeExpGolomb(value) - value;
    };
  }

  private static byte[] encodeRandomValues(int seed, int valueCount) {
    RangeEncoder encoder = new RangeEncoder();
    Random random = new Random(seed);
    for (int i = 0; i < valueCount; i++) {
      codeRandomValue(encoder, random);
    }
    long bitCount = encoder.getBitCount();
    byte[] bytes = encoder.finish();
    assertTrue(bytes.length <= bitCount / 8 + 1);
    return bytes;
  }

  @Test
  void everyCodingMethodRoundTrips() {
    for (int seed = 0; seed < 500; seed++) {
      RangeDecoder decoder = new RangeDecoder(encodeRandomValues(seed, seed));
      Random random = new Random(seed);
      for (int i = 0; i < seed; i++) {
        assertEquals(0, codeRandomValue(decoder, random));
      }
    }
  }

  @Test
  void valuesReportedCertainInPrefixAreCorrect() {
    byte[] bytes = encodeRandomValues(7, 300);
    int previousCount = 0;
    for (int length = 0; length < bytes.length; length++) {
      RangeDecoder decoder = new RangeDecoder(Arrays.copyOf(bytes, length));
      Random random = new Random(7);
      int certainCount = 0;
      for (int error = codeRandomValue(decoder, random);
          decoder.isCertain();
          error = codeRandomValue(decoder, random)) {
        assertEquals(0, error);
        certainCount++;
      }
      assertTrue(certainCount >= previousCount);
      previousCount = certainCount;
    }
    assertTrue(previousCount >= 295);
  }

  @Test
  void treePathsRoundTrip() throws FormatException {
    PathTree tree = new PathTree(new byte[] {3, 0, 4, 2, 0, 0, 0, 0, 0, 0});
    PathTree.BranchCoder uniformBranchCoder =
        (coder, node, child) -> coder.codeUniform(tree.getChildCount(node), child);
    RangeEncoder encoder = new RangeEncoder();
    for (int leaf = 0; leaf < 7; leaf++) {
      tree.codePath(encoder, uniformBranchCoder, 0, leaf);
    }
    RangeDecoder decoder = new RangeDecoder(encoder.finish());
    for (int leaf = 0; leaf < 7; leaf++) {
      assertEquals(leaf, tree.codePath(decoder, uniformBranchCoder, 0, 0));
    }
  }

  @Test
  void rejectsMalformedTrees() {
    for (byte[] childCounts : new byte[][] {{}, {1, 0}, {2, 0}, {0, 0}, {5, 0, 0, 0, 0, 0}, {-2}}) {
      assertThrows(FormatException.class, () -> new PathTree(childCounts));
    }
  }
}
