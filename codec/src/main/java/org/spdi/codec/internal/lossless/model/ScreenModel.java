package org.spdi.codec.internal.lossless.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.lossless.reconstruction.PackedPixels;
import org.spdi.codec.internal.task.Interrupts;

/**
 * Codes screen content (text and graphics), whose pixels mostly repeat earlier ones. A run of equal
 * pixels takes one flag. Any other pixel is compared with up to six candidates, and is coded by
 * {@link EscapeCoder} if none matches.
 *
 * <p>A match is a backward distance in the tile, as in LZ77, with a hit count. There is one for the
 * row and one for each column, so that a repeated glyph continues from the row above.
 */
public final class ScreenModel {
  public static final int MAX_SAMPLE = 0xff;
  public static final int MAX_QUANTIZATION_STEP = 128;

  /** An escape's precision class is 0 (lossless), 1 (fine step) or 2 (full step). */
  public static final int MAX_PRECISION_CLASS = 2;

  private static final int MAX_PLANES = 4;
  private static final int MAX_RUN = 64;
  private static final int MAX_HITS = 255;
  private static final int HASH_MULTIPLIER = LogisticMixer.HASH_MULTIPLIER;

  // The candidate sources in coding order, as bits of a mask.
  private static final int WIDE_HASH = 1;
  private static final int COLUMN_MATCH = 2;
  private static final int ROW_MATCH = 4;
  private static final int NARROW_HASH = 8;
  private static final int WEST = 16;
  private static final int NORTH = 32;
  private static final int SOURCE_COUNT = 6;
  private static final int RANK_COUNT = 3;

  // The offset of each range of direct counters.
  private static final int HIT_COUNTERS = 0;
  private static final int PATTERN_COUNTERS = HIT_COUNTERS + RANK_COUNT * 64 * 64;
  private static final int OUTCOME_COUNTERS = PATTERN_COUNTERS + RANK_COUNT * 512 * 8;
  private static final int RUN_COUNTERS = OUTCOME_COUNTERS + RANK_COUNT * 64 * 32;
  private static final int MASK_COUNTERS = RUN_COUNTERS + 64;
  private static final int PRECISION_COUNTERS = MASK_COUNTERS + 16;
  private static final int ESCAPE_COUNTERS = PRECISION_COUNTERS + 16 * 3 * 2 * MAX_PRECISION_CLASS;

  private final RangeCoder coder;
  private final PackedPixels tile;
  private final int[] pixels;
  private final int stride;
  private final LogisticMixer mixer;
  private final int firstDirectCounter;
  private final int[] quantizationSteps;
  private final @Nullable PixelTolerance tolerance;
  private final EscapeCoder escapeCoder;

  /** For each neighborhood hash: its last position, 8 check bits and the pixel there. */
  private final long[] hashTable;

  private final int hashBits;
  private final int[] candidates = new int[SOURCE_COUNT];
  private final int[] columnDistance;
  private final int[] columnHits;
  private int rowDistance = 1;
  private int rowHits;
  private int outcomes;
  private int precisionClass;

  /**
   * Codes {@code tile} in place, replacing its pixels with their reconstruction.
   *
   * @param height the full tile height; {@code tile} may hold only the first rows
   * @param tolerance the encoder's near-lossless decisions; null when lossless or decoding
   */
  public ScreenModel(
      RangeCoder coder,
      PackedPixels tile,
      int height,
      int maxSample,
      int quantizationStep,
      @Nullable PixelTolerance tolerance) {
    this.tolerance = tolerance;
    quantizationSteps = new int[] {1, getFineStep(quantizationStep), quantizationStep};
    this.coder = coder;
    this.tile = tile;
    pixels = tile.values;
    stride = tile.stride;
    int sizeBits = 32 - Integer.numberOfLeadingZeros(tile.width * height - 1);
    hashBits = Math.max(10, Math.min(16, sizeBits));
    hashTable = new long[2 << hashBits];
    int counterCount =
        ESCAPE_COUNTERS + EscapeCoder.getCounterCount(tile.planeCount, quantizationStep > 1);
    mixer =
        new LogisticMixer(
            coder,
            hashBits + 2,
            counterCount,
            EscapeCoder.WEIGHT_SET_COUNT + SOURCE_COUNT * RANK_COUNT);
    firstDirectCounter = mixer.getFirstDirectIndex();
    escapeCoder = new EscapeCoder(mixer, firstDirectCounter + ESCAPE_COUNTERS, tile, maxSample);
    columnDistance = new int[tile.width + 1];
    columnHits = new int[tile.width + 1];
    Arrays.fill(columnDistance, 1);
  }

  public static boolean supportsFormat(int planeCount, int maxSample) {
    return planeCount <= MAX_PLANES && maxSample <= MAX_SAMPLE;
  }

  public static int getFineStep(int quantizationStep) {
    return Math.max(1, quantizationStep / 4);
  }

  public void codeRows() {
    for (int y = 0; y < tile.height; y++) {
      codeRow(y, 0, tile.width);
    }
  }

  /**
   * Codes row {@code y} from column {@code from} to at least {@code to}; returns the next column.
   */
  public int codeRow(int y, int from, int to) {
    Interrupts.checkInterrupted();
    int start = tile.getRowOffset(y);
    int x = from;
    while (x < to) {
      int predictedRun = predictRunLength(start + x, x);
      int runLength = predictedRun == 0 ? 0 : codeRun(start + x, predictedRun);
      x += runLength;
      if (predictedRun == 0 || runLength < predictedRun) {
        codePixel(start + x, x, predictedRun == 0 ? 0 : WEST);
        x++;
      }
    }
    return x;
  }

  /** Returns the predicted length of the run of pixels equal to the left neighbor. */
  private int predictRunLength(int position, int x) {
    int[] p = pixels;
    int west = p[position - 1];
    int north = p[position - stride];
    if (p[position - 2] != west
        || p[position - stride - 1] != north
        || (west != north && p[position - 3] != west)) {
      return 0;
    }
    int limit = Math.min(tile.width - x, MAX_RUN);
    int predictedRun = 0;
    while (predictedRun < limit && p[position + predictedRun - stride + 1] == north) {
      int column = columnDistance[x + predictedRun];
      if ((columnHits[x + predictedRun] > 0
              && column > predictedRun
              && p[position + predictedRun - column] != west)
          || (rowHits > 0
              && rowDistance > predictedRun
              && p[position + predictedRun - rowDistance] != west)) {
        break;
      }
      predictedRun++;
    }
    return predictedRun;
  }

  /** Codes and returns the actual run length, which is at most {@code predictedRun}. */
  private int codeRun(int position, int predictedRun) {
    int west = pixels[position - 1];
    int runLength = 0;
    while (runLength < predictedRun && acceptsValue(west, position + runLength)) {
      runLength++;
    }
    int context = EscapeCoder.getLogBin(predictedRun) * 4 + (rowHits > 3 ? 2 : 0);
    context += equalBit(west, pixels[position - stride]);
    runLength =
        mixer.codeBit(runLength == predictedRun, firstDirectCounter + RUN_COUNTERS + context)
            ? predictedRun
            : coder.codeUniform(predictedRun, runLength);
    Arrays.fill(pixels, position, position + runLength, west);
    return runLength;
  }

  private void codePixel(int position, int x, int excluded) {
    int[] p = pixels;
    int above = position - stride;
    int pairHash = mixHash(p[position - 1] * HASH_MULTIPLIER, p[above]);
    int narrowHash = mixHash(mixHash(pairHash, p[above - 1]), p[above + 1]);
    int wideHash = mixHash(mixHash(narrowHash, p[position - 2]), p[above - stride]);
    wideHash = ((wideHash + p[above - 2]) * HASH_MULTIPLIER + p[above + 2]) * HASH_MULTIPLIER;
    wideHash = mixHash(mixHash(wideHash, p[above - stride - 1]), p[above - stride + 1]);
    int wideSlot = wideHash >>> (32 - hashBits);
    int narrowSlot = narrowHash >>> (32 - hashBits) | 1 << hashBits;
    long wide = hashTable[wideSlot];
    long narrow = hashTable[narrowSlot];
    int column = columnHits[x + 1] > columnHits[x] ? x + 1 : x;
    candidates[0] = (int) wide;
    candidates[1] = p[position - columnDistance[column]];
    candidates[2] = p[position - rowDistance];
    candidates[3] = (int) narrow;
    candidates[4] = p[position - 1];
    candidates[5] = p[above];
    int availableSources = COLUMN_MATCH | ROW_MATCH | WEST | NORTH;
    availableSources |=
        (matchesHash(wide, wideHash) ? WIDE_HASH : 0)
            | (matchesHash(narrow, narrowHash) ? NARROW_HASH : 0);

    int hit = codeCandidates(position, x, column, availableSources, excluded, pairHash, narrowHash);
    int pixel = hit != 0 ? candidates[Integer.numberOfTrailingZeros(hit)] : codeEscape(position);
    p[position] = pixel;
    hashTable[wideSlot] = createEntry(position, wideHash, pixel);
    hashTable[narrowSlot] = createEntry(position, narrowHash, pixel);

    if ((hit & COLUMN_MATCH) != 0 && ((hit & ROW_MATCH) == 0 || columnHits[column] >= rowHits)) {
      rowDistance = columnDistance[column];
      rowHits = Math.min(MAX_HITS, columnHits[column] + 1);
    } else if ((hit & ROW_MATCH) != 0) {
      rowHits = Math.min(MAX_HITS, rowHits + 1);
    } else {
      rowHits = hit & WIDE_HASH;
      if ((hit & (WIDE_HASH | NARROW_HASH)) != 0) {
        rowDistance = position - (int) (((hit & WIDE_HASH) != 0 ? wide : narrow) >>> 40);
      }
    }
    columnDistance[x] = rowDistance;
    columnHits[x] = rowHits;
  }

  /** Codes a flag for each distinct candidate; returns the matching one's source mask, or 0. */
  private int codeCandidates(
      int position,
      int x,
      int column,
      int availableSources,
      int excluded,
      int pairHash,
      int narrowHash) {
    int[] p = pixels;
    int west = p[position - 1];
    int north = p[position - stride];
    int northWest = p[position - stride - 1];
    int northEast = p[position - stride + 1];
    int confidence = classifyHits(columnHits[column]) << 4 | classifyHits(rowHits) << 2;
    confidence |= (availableSources & WIDE_HASH) | (availableSources & NARROW_HASH) >> 2;
    int edges =
        equalBit(west, northWest)
            | equalBit(north, northWest) << 1
            | equalBit(north, northEast) << 2;
    int recentOutcomes = (outcomes & 15) | equalBit(columnHits[x], 0) << 4;
    int untried = excluded == 0 ? availableSources : availableSources & ~findSources(west);
    for (int rank = excluded == 0 ? 0 : 1;
        untried != 0;
        rank = Math.min(RANK_COUNT - 1, rank + 1)) {
      int source = Integer.numberOfTrailingZeros(untried);
      int candidate = candidates[source];
      int sources = availableSources & findSources(candidate);
      untried &= ~sources;
      int pattern = edges << 6 | sources >> 4 | equalBit(candidate, northWest) << 2;
      pattern |= equalBit(candidate, northEast) << 3 | equalBit(candidate, p[position - 2]) << 4;
      pattern |= equalBit(candidate, p[position - 2 * stride]) << 5;
      int key = candidate * 0x3d4d51cb + rank;
      if (mixer.codeMixedBit(
          acceptsValue(candidate, position),
          EscapeCoder.WEIGHT_SET_COUNT + source * RANK_COUNT + rank,
          firstDirectCounter + HIT_COUNTERS + (rank * 64 + sources) * 64 + confidence,
          firstDirectCounter + PATTERN_COUNTERS + (rank * 512 + pattern) * 8 + (sources & 7),
          firstDirectCounter + OUTCOME_COUNTERS + (rank * 64 + sources) * 32 + recentOutcomes,
          mixer.getHashedIndex(pairHash + key),
          mixer.getHashedIndex(narrowHash + key))) {
        outcomes = outcomes << 2 | Math.min(rank, 1);
        return sources;
      }
    }
    outcomes = outcomes << 2 | 3;
    return 0;
  }

  private int codeEscape(int position) {
    int recentOutcomes = (outcomes >> 2) & 15;
    if (tile.hasMask()
        && mixer.codeBit(
            pixels[position] == PackedPixels.MASKED,
            firstDirectCounter + MASK_COUNTERS + recentOutcomes)) {
      return PackedPixels.MASKED;
    }
    precisionClass =
        quantizationSteps[MAX_PRECISION_CLASS] == 1
            ? 0
            : codePrecisionClass(position, recentOutcomes);
    return escapeCoder.codePixel(
        position, precisionClass, quantizationSteps[precisionClass], candidates[1], recentOutcomes);
  }

  private int codePrecisionClass(int position, int recentOutcomes) {
    int north = pixels[position - stride];
    int contrast = PackedPixels.computeMaxDifference(pixels[position - 1], north);
    contrast =
        Math.max(contrast, PackedPixels.computeMaxDifference(pixels[position - stride - 1], north));
    contrast =
        Math.max(contrast, PackedPixels.computeMaxDifference(pixels[position - stride + 1], north));
    int context =
        (EscapeCoder.getLogBin(contrast) * 3 + precisionClass) * 2
            + equalBit(recentOutcomes & 3, 3);
    int sourceValue = tolerance == null ? 0 : tolerance.getPrecisionClass(position);
    int coded = 0;
    while (coded < MAX_PRECISION_CLASS
        && mixer.codeBit(
            coded < sourceValue,
            firstDirectCounter + PRECISION_COUNTERS + context * MAX_PRECISION_CLASS + coded)) {
      coded++;
    }
    return coded;
  }

  /** Returns whether the encoder accepts {@code value} for the pixel at {@code position}. */
  private boolean acceptsValue(int value, int position) {
    return value == pixels[position]
        || (tolerance != null && tolerance.allowsValue(value, pixels[position], position));
  }

  private int findSources(int pixel) {
    int[] c = candidates;
    int matches = equalBit(pixel, c[0]) | equalBit(pixel, c[1]) << 1 | equalBit(pixel, c[2]) << 2;
    return matches
        | equalBit(pixel, c[3]) << 3
        | equalBit(pixel, c[4]) << 4
        | equalBit(pixel, c[5]) << 5;
  }

  private static int mixHash(int hash, int pixel) {
    return (hash + (hash >>> 15) + pixel) * HASH_MULTIPLIER;
  }

  private static long createEntry(int position, int hash, int pixel) {
    return (long) (position << 8 | ((hash >> 6) & 0xff)) << 32 | (pixel & 0xffffffffL);
  }

  private static boolean matchesHash(long entry, int hash) {
    return entry != 0 && (((int) (entry >> 32) ^ (hash >> 6)) & 0xff) == 0;
  }

  private static int classifyHits(int hits) {
    return hits == 0 ? 0 : hits < 3 ? 1 : hits < 12 ? 2 : 3;
  }

  private static int equalBit(int a, int b) {
    return a == b ? 1 : 0;
  }
}
