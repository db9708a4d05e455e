package org.spdi.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.TransformHeader;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.filter.DeblockingFilter;
import org.spdi.codec.internal.transform.filter.RestorationFilter;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.search.QualityScale;
import org.spdi.codec.internal.transform.search.TransformEncoder;
import org.spdi.codec.internal.transform.search.TransformStream;
import org.spdi.codec.internal.transform.syntax.CodingDecisions;
import org.spdi.codec.internal.transform.syntax.TileCoder;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.Tune;
import org.spdi.dictionaries.BundledParts;
import org.spdi.imageio.raster.ImageSource;

/** The cost per pixel of block decoding, the deblocking filter and the restoration filter. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up method first.
public class TileBenchmark extends KernelBenchmark {
  private static final int SIDE = 384;
  private static final int FILTERED_EFFORT = 4;
  private static final Region BOUNDS = new Region(0, 0, SIDE, SIDE);

  private byte[] tileBytes;
  private TileState tile;
  private TileCoder coder;
  private RestorationFilter restorationFilter;

  @Setup
  public void encodeTile() throws IOException {
    Path photo = Path.of(System.getProperty("spdi.root", "."), "samples", "coffee.png");
    SampleSource source =
        ImageSource.of(ImageIO.read(photo.toFile()).getSubimage(0, 0, SIDE, SIDE));
    TransformModel model = TransformModel.parse(BundledParts.read("transform", 1));
    float step = QualityScale.computeStep(EncodeOptions.DEFAULT_QUALITY, Tune.VISUAL);
    TransformStream stream =
        new TransformEncoder(model, source, Tune.VISUAL, FILTERED_EFFORT)
            .encodeLayer(step, Workers.SERIAL);
    TransformHeader header = TransformHeader.parse(stream.header());
    tileBytes = stream.tiles().get(0);
    tile = header.createTileState(model, source.layout());
    tile.buffer.setSize(SIDE, SIDE);
    coder = new TileCoder(tile);
    restorationFilter = new RestorationFilter(tile);
    decodeBlocks();
  }

  @Benchmark
  @OperationsPerInvocation(SIDE * SIDE)
  public void decodeBlocks() {
    coder.codeBlocks(new RangeDecoder(tileBytes), CodingDecisions.NONE, false, Workers.SERIAL);
  }

  @Benchmark
  @OperationsPerInvocation(SIDE * SIDE)
  public void applyDeblockingFilter() {
    for (int plane = 0; plane < 3; plane++) {
      new DeblockingFilter(tile, plane).beginRegion(BOUNDS).filterUntil(SIDE);
    }
  }

  @Benchmark
  @OperationsPerInvocation(SIDE * SIDE)
  public void applyRestorationFilter() {
    for (int y = 0; y < SIDE; ) {
      Region band = restorationFilter.getStrip(BOUNDS, y);
      for (int plane = 0; plane < 3; plane++) {
        restorationFilter.filterStrip(plane, BOUNDS, band);
      }
      y = band.bottom();
    }
  }
}
