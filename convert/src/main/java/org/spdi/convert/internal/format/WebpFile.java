package org.spdi.convert.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ngengine.webp.decoder.DecodedWebP;
import org.ngengine.webp.decoder.WebPDecodeException;
import org.ngengine.webp.decoder.WebPDecoder;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.format.Animation.Disposal;
import org.spdi.convert.internal.format.Animation.Frame;
import org.spdi.convert.internal.page.Page;

/** Reads still and animated WebP: parses the RIFF container, and delegates each bitstream. */
final class WebpFile {
  private static final int RIFF_HEADER_BYTES = 12;
  private static final int CHUNK_HEADER_BYTES = 8;
  private static final int VP8X_BYTES = 10;
  private static final int ANMF_HEADER_BYTES = 16;
  private static final int ALPHA_FLAG = 0x10;
  private static final int DIMENSION_MASK = 0x3fff;

  private record Chunk(String type, ByteRange payload) {}

  private record Size(int width, int height) {
    @Override
    public String toString() {
      return width + "x" + height;
    }
  }

  /** The chunks of a still image or of one frame. */
  private static final class ImageChunks {
    private @Nullable Chunk alpha;
    private @Nullable Chunk bitstream;

    /** Returns whether the chunk is part of the image. */
    boolean addChunk(Chunk chunk) {
      if (bitstream == null && alpha == null && chunk.type().equals("ALPH")) {
        alpha = chunk;
        return true;
      } else if (bitstream == null && chunk.type().matches("VP8[ L]")) {
        bitstream = chunk;
        return true;
      }
      return false;
    }
  }

  private final LossReport report = new LossReport();
  private final ImageChunks still = new ImageChunks();
  private final List<ByteRange> frames = new ArrayList<>();
  private Metadata metadata = Metadata.NONE;
  private @Nullable Size canvas;

  private WebpFile() {}

  static Document openDocument(byte[] file) throws IOException {
    ByteRange whole = new ByteRange(file);
    int end = new ByteRange(file, CHUNK_HEADER_BYTES, whole.getLittleEndian(4, 4)).getEnd();
    WebpFile webp = new WebpFile();
    for (Chunk chunk : listChunks(file, RIFF_HEADER_BYTES, end)) {
      webp.report.parseOrReport(describeChunk(chunk), () -> webp.parseChunk(chunk));
    }
    if (!whole.isPaddingFrom(end)) {
      webp.report.addDropped((file.length - end) + " bytes after the RIFF chunk");
    }
    return webp.createDocument();
  }

  private boolean parseChunk(Chunk chunk) throws EOFException {
    ByteRange payload = chunk.payload();
    String type = chunk.type();
    if (type.equals("VP8X") && canvas == null) {
      canvas = readSize(payload, 4);
    } else if (type.equals("ICCP") && metadata.icc() == null) {
      metadata = metadata.withIcc(payload.copyFrom(0));
    } else if (type.equals("EXIF") && metadata.exif() == null) {
      metadata = metadata.withExif(payload.copyExif());
    } else if (type.equals("XMP ") && metadata.xmp() == null) {
      metadata = metadata.withXmp(payload.copyFrom(0));
    } else if (type.equals("ANMF")) {
      frames.add(payload);
    } else {
      // ANIM has only playback hints: the loop count and a background that browsers ignore.
      return type.equals("ANIM") || still.addChunk(chunk);
    }
    return true;
  }

  private Document createDocument() throws IOException {
    if (frames.isEmpty()) {
      return new Document(
          1, false, report, index -> decodeImage(still, canvas).withMetadata(metadata));
    } else if (canvas == null || still.bitstream != null) {
      throw new CorruptDataException(
          "a WebP animation must have a VP8X chunk, and no bitstream outside its ANMF chunks");
    }
    Animation animation =
        new Animation(canvas.width(), canvas.height(), index -> decodeFrame(frames.get(index)));
    return new Document(
        frames.size(),
        frames.size() > 1,
        report,
        index -> animation.renderFrame(index).withMetadata(metadata));
  }

  private Frame decodeFrame(ByteRange anmf) throws IOException {
    int flags = anmf.getByte(ANMF_HEADER_BYTES - 1);
    ImageChunks image = new ImageChunks();
    for (Chunk chunk : listChunks(anmf.file, anmf.start + ANMF_HEADER_BYTES, anmf.getEnd())) {
      report.parseOrReport(describeChunk(chunk), () -> image.addChunk(chunk));
    }
    return new Frame(
        decodeImage(image, readSize(anmf, 6)),
        2 * anmf.getLittleEndian(0, 3),
        2 * anmf.getLittleEndian(3, 3),
        (flags & 2) == 0,
        (flags & 1) == 0 ? Disposal.KEEP : Disposal.CLEAR);
  }

  private static List<Chunk> listChunks(byte[] file, int start, int end) throws IOException {
    List<Chunk> chunks = new ArrayList<>();
    for (int offset = start; offset <= end - CHUNK_HEADER_BYTES; ) {
      long length = new ByteRange(file).getLittleEndian(offset + 4, 4);
      ByteRange payload = new ByteRange(file, offset + CHUNK_HEADER_BYTES, length);
      chunks.add(new Chunk(new String(file, offset, 4, ISO_8859_1), payload));
      offset = payload.getEnd() + payload.length % 2;
    }
    return chunks;
  }

  private static String describeChunk(Chunk chunk) {
    return "WebP chunk '" + chunk.type().replaceAll("[^ -~]", "?") + "'";
  }

  private static Size readSize(ByteRange payload, int offset) throws EOFException {
    return new Size(
        (int) payload.getLittleEndian(offset, 3) + 1,
        (int) payload.getLittleEndian(offset + 3, 3) + 1);
  }

  private static Size readBitstreamSize(Chunk bitstream) throws EOFException {
    boolean lossless = bitstream.type().equals("VP8L");
    int bits = (int) bitstream.payload().getLittleEndian(lossless ? 1 : 6, 4);
    return lossless
        ? new Size((bits & DIMENSION_MASK) + 1, ((bits >> 14) & DIMENSION_MASK) + 1)
        : new Size(bits & DIMENSION_MASK, (bits >> 16) & DIMENSION_MASK);
  }

  private static Page decodeImage(ImageChunks image, @Nullable Size declaredSize)
      throws IOException {
    Chunk bitstream = image.bitstream;
    if (bitstream == null) {
      throw new CorruptDataException("the WebP image has no VP8 or VP8L chunk");
    }
    Size size = readBitstreamSize(bitstream);
    if (declaredSize != null && !declaredSize.equals(size)) {
      throw new CorruptDataException(
          "the WebP bitstream must have the declared size " + declaredSize + ", got " + size);
    }
    ImageIoBridge.checkSize(size.width(), size.height());
    Chunk alpha = bitstream.type().equals("VP8L") ? null : image.alpha;
    try {
      return toPage(WebPDecoder.decode(buildStill(size, alpha, bitstream), ByteBuffer::allocate));
    } catch (WebPDecodeException | RuntimeException e) {
      throw new IOException("the WebP bitstream is corrupt: " + e.getMessage(), e);
    }
  }

  // The decoder takes only whole files of one still image.
  private static byte[] buildStill(Size size, @Nullable Chunk alpha, Chunk bitstream)
      throws EOFException {
    List<Chunk> chunks = new ArrayList<>();
    if (alpha != null) {
      ByteBuffer header = ByteBuffer.allocate(VP8X_BYTES + 1).order(ByteOrder.LITTLE_ENDIAN);
      header.putInt(0, ALPHA_FLAG).putInt(4, size.width() - 1).putInt(7, size.height() - 1);
      chunks.add(new Chunk("VP8X", new ByteRange(header.array(), 0, VP8X_BYTES)));
      chunks.add(alpha);
    }
    chunks.add(bitstream);
    int length = RIFF_HEADER_BYTES;
    for (Chunk chunk : chunks) {
      length += CHUNK_HEADER_BYTES + chunk.payload().length + chunk.payload().length % 2;
    }
    ByteBuffer out = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    out.put("RIFF".getBytes(ISO_8859_1)).putInt(length - CHUNK_HEADER_BYTES);
    out.put("WEBP".getBytes(ISO_8859_1));
    for (Chunk chunk : chunks) {
      ByteRange payload = chunk.payload();
      out.put(chunk.type().getBytes(ISO_8859_1)).putInt(payload.length);
      out.put(payload.file, payload.start, payload.length).put(new byte[payload.length % 2]);
    }
    return out.array();
  }

  private static Page toPage(DecodedWebP image) throws IOException {
    SampleLayout layout =
        new SampleLayout(image.width, image.height, Colours.RGB, 8, image.hasAlpha);
    Picture picture = Picture.allocate(layout);
    byte[] rgba = image.rgba.array();
    int[][] rows = new int[layout.planes()][image.width];
    for (int y = 0; y < image.height; y++) {
      for (int plane = 0; plane < rows.length; plane++) {
        int[] row = rows[plane];
        int offset = 4 * y * image.width + plane;
        for (int x = 0; x < row.length; x++) {
          row[x] = rgba[offset + 4 * x] & 255;
        }
      }
      picture.write(0, y, image.width, 0, rows);
    }
    return Page.of(picture);
  }
}
