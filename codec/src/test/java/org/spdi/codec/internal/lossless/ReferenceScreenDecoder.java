package org.spdi.codec.internal.lossless;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spdi.codec.internal.entropy.RangeDecoder;

/** An unoptimized decoder of the screen model, written from docs/format/exact-screen.md. */
final class ReferenceScreenDecoder {
  static final int MASKED = 0x01807F80;

  private static final int H = 0x9E3779B1;
  private static final int[] SQUASH_BELOW = new int[2816];

  static {
    double odds = 1;
    for (int k = 0; k < SQUASH_BELOW.length; k++) {
      SQUASH_BELOW[k] = Math.max(1, (int) (32768 / (1 + odds) + 0.5));
      odds *= 1.0039138893383475;
    }
  }

  private record Counter(int probability, int uses) {
    Counter updateWith(int b, int limit) {
      long target = b == 1 ? (1 << 21) - 1 : -(1 << 21);
      long change = ((target - probability) * (131072 / (2 * uses + 3))) >> 16;
      return new Counter(probability + (int) change, Math.min(uses + 1, limit));
    }
  }

  private record Match(int distance, int hits) {}

  private record Entry(int position, int check, int pixel) {}

  private final RangeDecoder decoder;
  private final int width;
  private final int planeCount;
  private final int max;
  private final int quantizationStep;
  private final boolean hasMask;
  private final int stride;
  private final int tableBits;
  private final int[] p;
  private final Map<Object, Counter> counters = new HashMap<>();
  private final Map<Object, Integer> weights = new HashMap<>();
  private final Map<Object, Entry> entries = new HashMap<>();
  private final Map<Integer, Match> columns = new HashMap<>();
  private final int[] successors = new int[65536];
  private Match row = new Match(1, 0);
  private int outcomes;
  private int precisionClass;

  ReferenceScreenDecoder(
      RangeDecoder decoder,
      int width,
      int height,
      int planeCount,
      int max,
      int quantizationStep,
      boolean hasMask) {
    this.decoder = decoder;
    this.width = width;
    this.planeCount = planeCount;
    this.max = max;
    this.quantizationStep = quantizationStep;
    this.hasMask = hasMask;
    stride = width + 4;
    tableBits = clamp(32 - Integer.numberOfLeadingZeros(width * height - 1), 10, 16);
    p = new int[stride * (height + 2)];
    for (int y = 0; y < height; y++) {
      decodeRow((y + 2) * stride + 2);
    }
  }

  int getPixel(int x, int y) {
    return p[(y + 2) * stride + x + 2];
  }

  private void decodeRow(int start) {
    for (int x = 0; x < width; ) {
      int position = start + x;
      int w = p[position - 1];
      int n = p[position - stride];
      int predictedRun = 0;
      if (p[position - 2] == w
          && p[position - stride - 1] == n
          && (w == n || p[position - 3] == w)) {
        while (predictedRun < Math.min(width - x, 64)
            && p[position + predictedRun - stride + 1] == n
            && !contradictsRun(row, position, predictedRun)
            && !contradictsRun(getColumnMatch(x + predictedRun), position, predictedRun)) {
          predictedRun++;
        }
      }
      if (predictedRun > 0) {
        int runLength =
            readBit("Run", getLogBin(predictedRun), row.hits > 3, w == n)
                ? predictedRun
                : decoder.codeUniform(predictedRun, 0);
        for (int i = 0; i < runLength; i++) {
          p[start + x++] = w;
        }
        if (runLength == predictedRun) {
          continue;
        }
      }
      decodePixel(start + x, x, predictedRun > 0);
      x++;
    }
  }

  private boolean contradictsRun(Match match, int position, int runLength) {
    return match.hits > 0
        && match.distance > runLength
        && p[position + runLength - match.distance] != p[position - 1];
  }

  private void decodePixel(int position, int x, boolean excluded) {
    int w = p[position - 1];
    int n = p[position - stride];
    int nw = p[position - stride - 1];
    int ne = p[position - stride + 1];
    int pair = mixHash(w * H, n);
    int narrow = mixHash(mixHash(pair, nw), ne);
    int wide = mixHash(mixHash(narrow, p[position - 2]), p[position - 2 * stride]);
    wide = ((wide + p[position - stride - 2]) * H + p[position - stride + 2]) * H;
    wide = mixHash(mixHash(wide, p[position - 2 * stride - 1]), p[position - 2 * stride + 1]);
    Match column = getColumnMatch(getColumnMatch(x + 1).hits > getColumnMatch(x).hits ? x + 1 : x);
    Entry byWide = findEntry("wide", wide);
    Entry byNarrow = findEntry("narrow", narrow);
    Integer[] candidates = {
      byWide == null ? null : byWide.pixel,
      p[position - column.distance],
      p[position - row.distance],
      byNarrow == null ? null : byNarrow.pixel,
      w,
      n
    };
    int rank = excluded ? 1 : 0;
    int hit = 0;
    for (int source = 0; source < 6 && hit == 0; source++) {
      if (candidates[source] == null) {
        continue;
      }
      int c = candidates[source];
      int sources = 0;
      for (int i = 0; i < 6; i++) {
        sources |= candidates[source].equals(candidates[i]) ? 1 << i : 0;
      }
      if ((excluded && c == w) || Integer.numberOfTrailingZeros(sources) < source) {
        continue;
      }
      int key = c * 0x3D4D51CB + rank;
      List<?> confidence =
          List.of(classifyHits(column), classifyHits(row), byWide != null, byNarrow != null);
      List<?> equalities = List.of(c == w, c == n, c == nw, c == ne, c == p[position - 2]);
      List<?> edges = List.of(c == p[position - 2 * stride], w == nw, n == nw, n == ne);
      if (readMixedBit(
          List.of("Candidate", source, rank),
          List.of("Hits", rank, sources, confidence),
          List.of("Pattern", rank, sources & 7, equalities, edges),
          List.of("Outcomes", rank, sources, outcomes, getColumnMatch(x).hits == 0),
          getHashedIndex(pair + key),
          getHashedIndex(narrow + key))) {
        p[position] = c;
        hit = sources;
      } else {
        rank = Math.min(2, rank + 1);
      }
    }
    if (hit == 0) {
      p[position] =
          hasMask && readBit("Masked", outcomes)
              ? MASKED
              : decodeEscape(w, n, nw, ne, candidates[1]);
    }
    outcomes = (4 * outcomes + (hit == 0 ? 3 : Math.min(rank, 1))) & 15;
    if ((hit & 2) != 0 && ((hit & 4) == 0 || column.hits >= row.hits)) {
      row = new Match(column.distance, Math.min(255, column.hits + 1));
    } else if ((hit & 4) != 0) {
      row = new Match(row.distance, Math.min(255, row.hits + 1));
    } else if ((hit & 1) != 0) {
      row = new Match(position - byWide.position, 1);
    } else {
      row = new Match((hit & 8) != 0 ? position - byNarrow.position : row.distance, 0);
    }
    columns.put(x, row);
    entries.put(List.of("wide", wide >>> (32 - tableBits)), createEntry(position, wide));
    entries.put(List.of("narrow", narrow >>> (32 - tableBits)), createEntry(position, narrow));
  }

  private int decodeEscape(int west, int north, int northWest, int northEast, int matched) {
    if (quantizationStep > 1) {
      int contrast = 0;
      for (int i = 0; i < 9; i++) {
        int other = i < 3 ? west : i < 6 ? northWest : northEast;
        contrast = Math.max(contrast, Math.abs(getSample(other, i % 3) - getSample(north, i % 3)));
      }
      List<?> context = List.of(getLogBin(contrast), precisionClass, (outcomes & 3) == 3);
      precisionClass = 0;
      while (precisionClass < 2 && readBit("Precision", context, precisionClass)) {
        precisionClass++;
      }
    }
    int g =
        precisionClass == 0
            ? 1
            : precisionClass == 1 ? Math.max(1, quantizationStep / 4) : quantizationStep;
    int pixel = 0;
    int medianError = 0;
    int smoothError = 0;
    int previousError = 0;
    int[] blend = {};
    for (int t = 0; t < planeCount; t++) {
      int plane = planeCount >= 3 && t < 2 ? 1 - t : t;
      int w = getSample(west, plane);
      int n = getSample(north, plane);
      int nw = getSample(northWest, plane);
      int ne = getSample(northEast, plane);
      int median = clamp(w + n - nw, Math.min(w, n), Math.max(w, n));
      int smooth = (3 * w + 2 * n - 2 * nw + ne + 2) >> 2;
      int activity = getLogBin(Math.abs(w - nw) + Math.abs(n - nw) + Math.abs(n - ne)) >> 1;
      int prediction = clamp(median + medianError, 0, max);
      int second = smooth + smoothError;
      if (t == 0) {
        prediction = Math.min((prediction + g / 2) / g, max / g) * g;
      } else if (blend.length > 0) {
        second = prediction;
        int blendStart = getSample(blend[0], plane);
        prediction =
            clamp(
                blendStart + ((blend[2] * (getSample(blend[1], plane) - blendStart) + 128) >> 8),
                0,
                max);
      }
      int f = ((4 * pixel + t) * H) >>> 16;
      int historySample = t == 0 ? getSample(matched, plane) : successors[f];
      int contextGroup = precisionClass * planeCount + t;
      EscapeContexts contexts =
          new EscapeContexts(
              contextGroup,
              t == 0
                  ? List.of(activity, outcomes)
                  : List.of(
                      getLogBin(Math.abs(medianError)) >> 1,
                      t == 1 ? activity : getLogBin(previousError)),
              List.of(
                  getSignedLogBin(second - prediction),
                  t == 0 ? activity : getLogBin(previousError) >> 1),
              List.of(getSignedLogBin(historySample - prediction), previousError == 0),
              getHashedIndex((pixel * H + prediction) * 16 + contextGroup),
              getHashedIndex(
                  (((512 * w + (t == 0 ? n : medianError)) * 256 + prediction) * 16 + contextGroup)
                      * H));
      int residual =
          readResidual(contexts, (prediction + g - 1) / g, (max - prediction + g - 1) / g);
      int v = clamp(prediction + g * residual, 0, max);
      successors[f] = v;
      pixel |= v << (8 * plane);
      previousError = Math.abs(v - prediction);
      medianError = v - median;
      smoothError = v - smooth;
      if (t == 0) {
        blend = findBlend(plane, v, west, northWest, north, northEast);
      }
    }
    return pixel;
  }

  /** Returns {blendStart, blendEnd, blendFraction}, or an empty array if there is no blend. */
  private static int[] findBlend(int plane, int v, int... neighbors) {
    int blendStart = neighbors[0];
    for (int pixel : neighbors) {
      blendStart =
          Math.abs(getSample(pixel, plane) - v) < Math.abs(getSample(blendStart, plane) - v)
              ? pixel
              : blendStart;
    }
    int from = getSample(blendStart, plane);
    int blendEnd = neighbors[0];
    for (int pixel : neighbors) {
      blendEnd =
          Math.abs(getSample(pixel, plane) - from) > Math.abs(getSample(blendEnd, plane) - from)
              ? pixel
              : blendEnd;
    }
    int span = getSample(blendEnd, plane) - from;
    boolean found = Math.abs(span) >= 6 && 4 * Math.abs(span) >= Math.abs(from - v);
    return found ? new int[] {blendStart, blendEnd, 256 * (v - from) / span} : new int[0];
  }

  private record EscapeContexts(int contextGroup, Object a, Object b, Object c, int h1, int h2) {}

  private boolean readEscapeBit(EscapeContexts contexts, int set, int i, int j) {
    return readMixedBit(
        List.of("Escape", contexts.contextGroup, set),
        List.of("Activity", contexts.contextGroup, contexts.a, i),
        List.of("Smooth", contexts.contextGroup, contexts.b, i),
        List.of("History", contexts.contextGroup, contexts.c, i),
        contexts.h1 ^ j,
        contexts.h2 ^ j);
  }

  private int readResidual(EscapeContexts contexts, int maxNegative, int maxPositive) {
    if (readEscapeBit(contexts, 0, 0, 0)) {
      return 0;
    }
    int negative =
        maxPositive == 0 || (maxNegative > 0 && readEscapeBit(contexts, 1, 1, 1)) ? 1 : 0;
    int maxMagnitude = negative == 1 ? maxNegative : maxPositive;
    int e = 0;
    while ((2 << e) <= maxMagnitude
        && readEscapeBit(contexts, 2 + e, 2 + 7 * negative + e, 2 + 7 * negative + e)) {
      e++;
    }
    int m = 1;
    for (int k = e - 1; k >= 0; k--) {
      int i = m == 1 ? 16 + 8 * negative + e : 16;
      int j = 16 + 256 * negative + (1 << e) + m;
      m *= 2;
      m += ((m + 1) << k) <= maxMagnitude && readEscapeBit(contexts, 9 + k, i, j) ? 1 : 0;
    }
    return negative == 1 ? -m : m;
  }

  private boolean readBit(Object... name) {
    Counter counter = counters.getOrDefault(List.of(name), new Counter(0, 0));
    int b = decoder.codeBit(32768 - Math.max(1, (counter.probability >> 7) + 16384), 0);
    counters.put(List.of(name), counter.updateWith(b, 1023));
    return b == 1;
  }

  private boolean readMixedBit(Object set, Object... names) {
    Counter[] before = new Counter[5];
    Object[] w = new Object[5];
    int[] s = new int[5];
    long sum = 0;
    for (int i = 0; i < 5; i++) {
      before[i] = counters.getOrDefault(names[i], new Counter(0, 0));
      w[i] = List.of(set, i, before[i].uses >= 2, before[i].uses >= 4, before[i].uses >= 16);
      s[i] = stretch((before[i].probability >> 10) + 2048);
      sum += (long) weights.getOrDefault(w[i], 20000) * s[i];
    }
    int oneProbability = squash(clamp((int) (sum >> 16), -2815, 2815));
    int b = decoder.codeBit(32768 - oneProbability, 0);
    for (int i = 0; i < 5; i++) {
      int change = ((32768 * b - oneProbability) * s[i] + 8192) >> 14;
      weights.put(w[i], weights.getOrDefault(w[i], 20000) + change);
      counters.put(names[i], before[i].updateWith(b, 127));
    }
    return b == 1;
  }

  private static int squash(int k) {
    return k <= 0 ? SQUASH_BELOW[-k] : 32768 - SQUASH_BELOW[k];
  }

  private static int stretch(int i) {
    if (i < 2048) {
      return -stretch(4095 - i);
    }
    int k = 0;
    for (int jump = 2048; jump > 0; jump /= 2) {
      k += k + jump <= 2815 && squash(k + jump - 1) < 8 * i + 4 ? jump : 0;
    }
    return k;
  }

  private Entry findEntry(String table, int hash) {
    Entry entry = entries.get(List.of(table, hash >>> (32 - tableBits)));
    return entry != null && entry.check == ((hash >> 6) & 255) ? entry : null;
  }

  private Entry createEntry(int position, int hash) {
    return new Entry(position, (hash >> 6) & 255, p[position]);
  }

  private Match getColumnMatch(int x) {
    return columns.getOrDefault(x, new Match(1, 0));
  }

  private int getHashedIndex(int h) {
    return ((h ^ (h >>> 15)) * H) >>> (30 - tableBits);
  }

  private static int classifyHits(Match match) {
    return (match.hits >= 1 ? 1 : 0) + (match.hits >= 3 ? 1 : 0) + (match.hits >= 12 ? 1 : 0);
  }

  private static int mixHash(int h, int v) {
    return (h + (h >>> 15) + v) * H;
  }

  private static int getLogBin(int m) {
    int e = 31 - Integer.numberOfLeadingZeros(m);
    return m < 4 ? m : 2 * e + ((m >> (e - 1)) & 1);
  }

  private static int getSignedLogBin(int d) {
    return d >= 0 ? Math.min(15, getLogBin(d)) : 16 + Math.min(15, getLogBin(-d - 1));
  }

  static int getSample(int pixel, int plane) {
    return (pixel >> (8 * plane)) & 255;
  }

  static int clamp(int v, int min, int max) {
    return Math.max(min, Math.min(max, v));
  }
}
