package org.spdi.benchmarks;

import java.awt.image.BufferedImage;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.SampleSource;
import org.spdi.imageio.raster.ImageSource;
import org.spdi.imageio.raster.ImageTypes;

/** The cost per pixel of reading and writing rows of a BufferedImage. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up method first.
public class RasterBenchmark extends KernelBenchmark {
  private static final int WIDTH = 768;

  /** INT_RGB, INT_ARGB, 3BYTE_BGR, 4BYTE_ABGR and BYTE_GRAY. */
  @Param({"1", "2", "5", "6", "10"})
  public int imageType;

  private SampleSource source;
  private SampleSink sink;
  private int[][] rows;

  @Setup
  public void createImage() throws IOException {
    BufferedImage image = new BufferedImage(WIDTH, 2, imageType);
    source = ImageSource.of(image);
    sink = new ImageTypes(source.layout(), null, null).createSink(image);
    rows = new int[source.layout().planes()][WIDTH];
  }

  @Benchmark
  @OperationsPerInvocation(WIDTH)
  public int[][] readRow() {
    source.read(0, 1, WIDTH, rows);
    return rows;
  }

  @Benchmark
  @OperationsPerInvocation(WIDTH)
  public void writeRow() {
    sink.write(0, 1, WIDTH, 0, rows);
  }
}
