package org.spdi.codec.internal.lossless.search;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.internal.lossless.syntax.LosslessHeader;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.TileGrid;

/** Encodes all planes of a picture losslessly. */
public final class LosslessEncoder {
  /** The range coder trims trailing zeros, so the final size may be below the running count. */
  private static final int MAX_TRIMMED_BYTES = 64;

  private static final long MAX_TILE_OVERHEAD = 16;
  private static final int TILING_SEARCH_EFFORT = 5;

  private final SampleSource source;
  private final int effort;

  /** Creates an encoder at effort 1. */
  public LosslessEncoder(SampleSource source) {
    this(source, 1);
  }

  /** Creates an encoder at an {@code effort} from 1 to 5. Efforts 1 to 3 give the same bytes. */
  public LosslessEncoder(SampleSource source, int effort) {
    this.source = source;
    this.effort = effort;
  }

  /** Codes every tile. The bytes do not depend on the number of threads. */
  public LosslessStream encode(Workers workers) throws IOException {
    return Objects.requireNonNull(encodeWithin(Long.MAX_VALUE, workers));
  }

  /** Encodes as {@link #encode} does, but returns null once the size exceeds {@code maxBytes}. */
  public @Nullable LosslessStream encodeWithin(long maxBytes, Workers workers) throws IOException {
    TileGrid grid = TileGridSelector.selectGrid(source);
    if (effort < TILING_SEARCH_EFFORT) {
      return encodeTiles(grid, maxBytes, workers);
    }
    return encodeSmallest(
        TileGridSelector.listCandidates(source.layout(), grid), maxBytes, workers);
  }

  /**
   * Codes isolated pixels on a constant background, as {@link #encodeWithin} does. They are cheap
   * only in the screen model, whose limit of 256 distinct samples a small tile may still meet.
   */
  public @Nullable LosslessStream encodeSparseWithin(long maxBytes, Workers workers)
      throws IOException {
    List<TileGrid> grids =
        List.of(
            TileGridSelector.createMinGrid(source.layout()), TileGridSelector.selectGrid(source));
    return encodeSmallest(grids, maxBytes, workers);
  }

  private @Nullable LosslessStream encodeSmallest(
      List<TileGrid> grids, long maxBytes, Workers workers) throws IOException {
    TaskContext task = TaskContext.of(workers);
    LosslessStream best = null;
    for (int i = 0; i < grids.size(); i++) {
      // A tile also costs its length and checksum, and may rule out the short header.
      int extraTileCount = best == null ? 0 : grids.get(i).count() - best.tiles().size();
      long limit =
          best == null
              ? maxBytes
              : best.getByteCount() - 1 - MAX_TILE_OVERHEAD * Math.max(0, extraTileCount);
      LosslessStream stream =
          encodeTiles(grids.get(i), limit, task.createWorkers(1f / (grids.size() - i)));
      best = stream != null ? stream : best;
    }
    return best;
  }

  private @Nullable LosslessStream encodeTiles(TileGrid grid, long maxBytes, Workers workers)
      throws IOException {
    long maxBits = 8 * (Math.min(maxBytes, Integer.MAX_VALUE) + MAX_TRIMMED_BYTES);
    LosslessTileEncoder encoder = new LosslessTileEncoder(source.layout(), effort, maxBits);
    byte[] header = LosslessHeader.createHeader(grid);
    byte[][] tiles = new byte[grid.count()][];
    AtomicLong remainingBytes = new AtomicLong(maxBytes - header.length);
    Workers.Worker worker =
        job -> {
          if (remainingBytes.get() >= 0) {
            byte[] tile = encoder.encode(SourcePlanes.read(source, grid.tile(job)));
            if (tile == null) {
              remainingBytes.set(-1);
            } else {
              tiles[job] = tile;
              remainingBytes.addAndGet(-tile.length);
            }
          }
        };
    workers.runJobs(tiles.length, () -> worker);
    return remainingBytes.get() < 0 ? null : new LosslessStream(header, Arrays.asList(tiles));
  }
}
