package org.spdi.convert.internal.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.AncillaryChunk;
import org.spdi.codec.internal.metadata.ExifOrientation;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.format.Animation.Disposal;
import org.spdi.convert.internal.format.Animation.Frame;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;
import org.spdi.imageio.metadata.PngChunkTypes;
import org.spdi.imageio.metadata.PngMetadataParser;
import org.spdi.imageio.raster.ColorResolver;

/** Reads PNG and APNG. */
final class PngFile {
  private static final int FCTL_BYTES = 26;
  private static final int SEQUENCE_NUMBER_BYTES = 4;

  /** An fcTL chunk, and the frame's image data as IDAT chunks. */
  private record StoredFrame(ByteBuffer control, List<PngChunk> imageData) {}

  private final LossReport report = new LossReport();
  private final List<PngChunk> defaultImage = new ArrayList<>();
  private final List<StoredFrame> frames = new ArrayList<>();
  private final ByteBuffer header;
  private final PngPixelDecoder decoder;
  private final PngMetadataParser parser;
  private final Metadata metadata;
  private boolean animated;

  private PngFile(byte[] file) throws IOException {
    List<PngChunk> chunks = PngChunk.parseChunks(file, report);
    PngChunk first = chunks.get(0);
    if (!first.hasType("IHDR")) {
      throw new IOException(
          first.hasType("CgBI")
              ? "Apple's CgBI variant of PNG is not supported"
              : "the file is damaged: its first chunk must be IHDR, got " + first.type());
    }
    header = first.toBuffer();
    byte[] plte =
        chunks.stream()
            .filter(chunk -> chunk.hasType("PLTE"))
            .findFirst()
            .map(PngChunk::copyData)
            .orElse(new byte[0]);
    decoder = new PngPixelDecoder(first, plte);
    parser = new PngMetadataParser(decoder.getFormat(), report::addDropped);
    for (PngChunk chunk : chunks.subList(1, chunks.size())) {
      report.parseOrReport(chunk.type() + " chunk", () -> parseChunk(chunk));
    }
    if (defaultImage.isEmpty()) {
      throw new IOException("the file is damaged: it has no IDAT chunk");
    }
    metadata = removeInvalidatedChunks(parser.toMetadata());
  }

  static Document openDocument(byte[] file) throws IOException {
    return new PngFile(file).createDocument();
  }

  private Document createDocument() {
    boolean defaultImageIsFrame =
        !frames.isEmpty() && frames.get(0).imageData().equals(defaultImage);
    if (frames.isEmpty() || (frames.size() == 1 && defaultImageIsFrame)) {
      return new Document(1, false, report, index -> decodeDefaultImage());
    }
    if (!defaultImageIsFrame) {
      report.addDropped("the default image, which is not a frame of the animation");
    }
    return new Document(frames.size(), frames.size() > 1, report, this::renderFrame);
  }

  private boolean parseChunk(PngChunk chunk) throws IOException {
    StoredFrame frame = frames.isEmpty() ? null : frames.get(frames.size() - 1);
    switch (chunk.type()) {
      case "IEND" -> {
        return true;
      }
      case "PLTE" -> {
        // In other color types it only suggests a palette.
        return decoder.isIndexed();
      }
      case "tRNS" -> {
        return decoder.setTransparency(chunk.copyData());
      }
      case "IDAT" -> {
        defaultImage.add(chunk);
        return frame == null || frame.imageData().add(chunk);
      }
      case "acTL" -> {
        animated |= defaultImage.isEmpty();
        return animated;
      }
      case "fcTL" -> {
        return animated
            && frames.add(
                new StoredFrame(chunk.requireLength(FCTL_BYTES).toBuffer(), new ArrayList<>()));
      }
      case "fdAT" -> {
        int offset = chunk.requireLength(SEQUENCE_NUMBER_BYTES).offset() + SEQUENCE_NUMBER_BYTES;
        int length = chunk.length() - SEQUENCE_NUMBER_BYTES;
        return frame != null
            && frame.imageData().add(new PngChunk("IDAT", chunk.file(), offset, length));
      }
      default -> {
        if (chunk.isCritical()) {
          throw new IOException("the critical chunk " + chunk.type() + " is unknown or misplaced");
        }
        return parser.parseChunk(chunk.type(), chunk.copyData(), !defaultImage.isEmpty());
      }
    }
  }

  // Format.open applies the orientation.
  private Metadata removeInvalidatedChunks(Metadata parsed) {
    boolean reoriented = ExifOrientation.of(parsed.exif()) != 1;
    List<AncillaryChunk> kept = new ArrayList<>();
    for (AncillaryChunk chunk : parsed.pngChunks()) {
      if (reoriented && PngChunkTypes.dependsOnGeometry(chunk.type())) {
        report.addDropped(chunk.type() + " chunk");
      } else {
        kept.add(chunk);
      }
    }
    return parsed.withPngChunks(kept);
  }

  private Page decodeDefaultImage() throws IOException {
    Page page = decoder.decodePixels(header.getInt(0), header.getInt(4), defaultImage, report);
    // Gray samples need no palette, but would invalidate an RGB profile or a palette's chunks.
    boolean needsPalette =
        ColorResolver.getProfilePlanes(metadata.icc()) == Colours.RGB
            || metadata.pngChunks().stream()
                .anyMatch(chunk -> chunk.type().equals("hIST") || chunk.type().equals("iCCP"));
    return (needsPalette ? page : PixelConversions.convertGrayRamp(page)).withMetadata(metadata);
  }

  private Page renderFrame(int index) throws IOException {
    Animation animation =
        new Animation(
            Integer.toUnsignedLong(header.getInt(0)),
            Integer.toUnsignedLong(header.getInt(4)),
            this::decodeFrame);
    Page page = animation.renderFrame(index);
    return (decoder.getFormat().isGray() ? PixelConversions.extractGreen(page) : page)
        .withMetadata(metadata);
  }

  private Frame decodeFrame(int index) throws IOException {
    ByteBuffer control = frames.get(index).control();
    return new Frame(
        decoder.decodePixels(
            control.getInt(4), control.getInt(8), frames.get(index).imageData(), report),
        Integer.toUnsignedLong(control.getInt(12)),
        Integer.toUnsignedLong(control.getInt(16)),
        control.get(25) == 1,
        switch (control.get(24)) {
          case 1 -> Disposal.CLEAR;
          case 2 -> Disposal.RESTORE;
          default -> Disposal.KEEP;
        });
  }
}
