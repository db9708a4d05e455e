package org.spdi.codec.internal.pixel;

import java.io.IOException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;

/** Decodes a region in strips of whole tiles as a resampler moves down it, to bound the memory. */
public final class StripDecoder implements Resampler.SourceRows {
  /** Filters also need the tiles above and below a strip, so fewer strips are faster. */
  private static final long MAX_STRIP_BYTES = 1 << 28;

  /** Decodes one strip. */
  public interface RegionDecoder {
    /** Writes {@code strip}, which is {@code fraction} of the remaining rows, to {@code sink}. */
    void decodeRegion(Region strip, SampleSink sink, float fraction) throws IOException;
  }

  private final RegionDecoder decoder;
  private final Region region;
  private final int stripHeight;
  private final Picture strip;
  private int top;
  private int bottom;

  /** Prepares to decode a region of a picture whose tiles have this height. */
  public StripDecoder(RegionDecoder decoder, SampleLayout layout, int tileHeight, Region region)
      throws FormatException {
    this.decoder = decoder;
    this.region = region;
    long rowBytes = (long) Character.BYTES * layout.planes() * region.width();
    long rows = Math.min(MAX_STRIP_BYTES, Limits.getFreeHeapBytes() / 4) / rowBytes;
    stripHeight = (int) Math.max(1, rows / tileHeight) * tileHeight;
    strip =
        Picture.allocate(layout.withSize(region.width(), Math.min(stripHeight, region.height())));
  }

  @Override
  public void readRow(int y, int[][] rows) throws IOException {
    if (y >= bottom) {
      top = y;
      bottom = Math.min(region.bottom(), (y / stripHeight + 1) * stripHeight);
      decoder.decodeRegion(
          new Region(region.x(), top, region.width(), bottom - top),
          SampleSinks.withOffset(strip, -region.x(), -top, 0),
          (bottom - top) / (float) (region.bottom() - top));
    }
    strip.read(0, y - top, region.width(), rows);
  }
}
