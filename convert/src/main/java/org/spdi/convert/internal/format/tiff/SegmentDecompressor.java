package org.spdi.convert.internal.format.tiff;

import com.twelvemonkeys.io.enc.DecoderStream;
import com.twelvemonkeys.io.enc.PackBitsDecoder;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.InflaterInputStream;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.SingleXZInputStream;

/** Decompresses the strips or tiles of one image to rows of packed samples. */
final class SegmentDecompressor {
  private static final int ZSTD_SINGLE_SEGMENT_FLAG = 0x20;
  private static final int ZSTD_8_MIB_WINDOW = 13 << 3;

  private final StorageLayout layout;
  private final LzwDecoder lzwDecoder = new LzwDecoder();
  private final JpegSegmentDecoder jpegDecoder = new JpegSegmentDecoder();

  SegmentDecompressor(StorageLayout layout) {
    this.layout = layout;
  }

  /** Decompresses a segment of the given size, overwriting {@code input}. Returns the length. */
  int decompressSegment(byte[] input, int width, int height, byte[] output) throws IOException {
    if (layout.directory.getInt(TiffTag.FILL_ORDER, 1) == 2 && !layout.compression.isJpeg()) {
      for (int i = 0; i < input.length; i++) {
        input[i] = (byte) (Integer.reverse(input[i]) >>> 24);
      }
    }
    InputStream stream = new ByteArrayInputStream(input);
    return switch (layout.compression) {
      case NONE -> stream.readNBytes(output, 0, output.length);
      case PACKBITS ->
          new DecoderStream(stream, new PackBitsDecoder()).readNBytes(output, 0, output.length);
      case LZW -> lzwDecoder.decodeSegment(input, output);
      case DEFLATE, OLD_DEFLATE -> readVerified(new InflaterInputStream(stream), output);
      case LZMA ->
          readVerified(new SingleXZInputStream(stream, BasicArrayCache.getInstance()), output);
      case ZSTANDARD -> decompressZstandard(input, output);
      case CCITT_RLE, CCITT_T4, CCITT_T6 ->
          new FaxDecoder(input, width).decodeSegment(layout, height, output);
      case JPEG -> jpegDecoder.decodeSegment(layout, input, width, height, output);
      case OLD_JPEG -> throw new IllegalStateException("old-style JPEG has no separate segments");
    };
  }

  private static int readVerified(InputStream stream, byte[] output) throws IOException {
    try (stream) {
      int length = stream.readNBytes(output, 0, output.length);
      // Reaching the end of the stream verifies its checksum.
      stream.readNBytes(1);
      return length;
    }
  }

  private static int decompressZstandard(byte[] input, byte[] output) {
    // The library rejects the windows above 8 MiB that levels 20 to 22 declare, although it uses
    // the whole output as its window.
    if (input.length > 5 && (input[4] & ZSTD_SINGLE_SEGMENT_FLAG) == 0) {
      input[5] = (byte) Math.min(input[5] & 0xff, ZSTD_8_MIB_WINDOW);
    }
    return new ZstdDecompressor().decompress(input, 0, input.length, output, 0, output.length);
  }
}
