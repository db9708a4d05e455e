package org.spdi.codec.internal.bitstream;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Hands a layer the checked bytes of its tiles, on any thread. */
public interface TileDataSource {
  /** Returns a tile's bytes, or null if a partial read has to skip it. */
  byte @Nullable [] readTile(int tile) throws IOException;
}
