package org.spdi.benchmarks;

import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.entropy.RangeEncoder;

/** Decoding one binary decision, and one symbol of a geometric distribution. */
@State(Scope.Thread)
public class RangeDecoderBenchmark extends KernelBenchmark {
  private static final int VALUE_COUNT = 1 << 16;
  private static final int ALPHABET_SIZE = 12;
  private static final int ZERO_PROBABILITY = RangeCoder.PROBABILITY_SCALE * 3 / 4;

  private final char[] cdf = new char[ALPHABET_SIZE + 1];
  private final byte[] bitStream;
  private final byte[] symbolStream;

  public RangeDecoderBenchmark() {
    for (int symbol = 0; symbol <= ALPHABET_SIZE; symbol++) {
      cdf[symbol] =
          (char)
              (RangeCoder.PROBABILITY_SCALE
                  - (symbol < ALPHABET_SIZE ? RangeCoder.PROBABILITY_SCALE >> symbol : 0));
    }
    Random random = new Random(1);
    RangeEncoder bitEncoder = new RangeEncoder();
    RangeEncoder symbolEncoder = new RangeEncoder();
    for (int i = 0; i < VALUE_COUNT; i++) {
      bitEncoder.codeBit(ZERO_PROBABILITY, random.nextInt(4) / 3);
      symbolEncoder.codeSymbol(
          cdf, 0, Math.min(ALPHABET_SIZE - 1, Integer.numberOfTrailingZeros(random.nextInt())));
    }
    bitStream = bitEncoder.finish();
    symbolStream = symbolEncoder.finish();
  }

  @Benchmark
  @OperationsPerInvocation(VALUE_COUNT)
  public int decodeBit() {
    RangeDecoder decoder = new RangeDecoder(bitStream);
    int sum = 0;
    for (int i = 0; i < VALUE_COUNT; i++) {
      sum += decoder.codeBit(ZERO_PROBABILITY, 0);
    }
    return sum;
  }

  @Benchmark
  @OperationsPerInvocation(VALUE_COUNT)
  public int decodeSymbol() {
    RangeDecoder decoder = new RangeDecoder(symbolStream);
    int sum = 0;
    for (int i = 0; i < VALUE_COUNT; i++) {
      sum += decoder.codeSymbol(cdf, 0, 0);
    }
    return sum;
  }
}
