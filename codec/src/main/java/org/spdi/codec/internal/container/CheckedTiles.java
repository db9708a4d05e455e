package org.spdi.codec.internal.container;

import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.TruncatedDataException;

/**
 * A section's chunks as a layer's tiles. A partial read records those that are missing or corrupt.
 */
public final class CheckedTiles implements TileDataSource {
  private final ContainerReader image;
  private final SectionEntry section;
  private final boolean allowPartial;
  private final BitSet missingTiles = new BitSet();
  private @Nullable String firstError;

  /** With {@code allowPartial}, bad chunks are skipped, and otherwise rejected. */
  public CheckedTiles(ContainerReader image, SectionEntry section, boolean allowPartial) {
    this.image = image;
    this.section = section;
    this.allowPartial = allowPartial;
  }

  @Override
  public byte @Nullable [] readTile(int tile) throws IOException {
    try {
      return image.readChunk(section, tile);
    } catch (CorruptDataException | TruncatedDataException e) {
      if (!allowPartial) {
        throw e;
      }
      recordMissingTile(tile, e);
      return null;
    }
  }

  private synchronized void recordMissingTile(int tile, FormatException error) {
    if (missingTiles.previousSetBit(tile) < 0) {
      firstError = error.getMessage();
    }
    missingTiles.set(tile);
  }

  /** Returns the tiles that were asked for and skipped. */
  public synchronized BitSet getMissingTiles() {
    return (BitSet) missingTiles.clone();
  }

  /** Returns what was wrong with the first tile that was skipped, or null if none was. */
  public synchronized @Nullable String getFirstError() {
    return firstError;
  }
}
