package org.spdi.convert.internal.format;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.UnsupportedFormatException;
import org.spdi.convert.internal.format.Animation.Disposal;
import org.spdi.convert.internal.format.Animation.Frame;
import org.spdi.convert.internal.page.Page;

/** Reads still and animated GIF. */
final class GifFile {
  private static final int SCREEN_FLAGS_OFFSET = 10;
  private static final int ASPECT_RATIO_OFFSET = 12;
  private static final int HEADER_BYTES = 13;
  private static final int DESCRIPTOR_BYTES = 9;
  private static final int IMAGE_SEPARATOR = 0x2c;
  private static final int TRAILER = 0x3b;
  private static final int INTERLACE_FLAG = 0x40;
  private static final int NO_TRANSPARENCY = -1;

  /** The offsets of an image's parts, and the graphic control extension that applies to it. */
  private record ImageBlock(
      ByteRange descriptor, ByteRange palette, Disposal disposal, int transparentIndex) {
    int getField(int index) throws EOFException {
      return (int) descriptor.getLittleEndian(2 * index, 2);
    }
  }

  private final ByteRange gif;
  private final LossReport report = new LossReport();
  private final GifExtensions extensions = new GifExtensions(report);
  private final List<ImageBlock> images = new ArrayList<>();
  private Disposal disposal = Disposal.KEEP;
  private int transparentIndex = NO_TRANSPARENCY;

  private GifFile(byte[] file) {
    gif = new ByteRange(file);
  }

  static Document openDocument(byte[] file) throws IOException {
    GifFile gif = new GifFile(file);
    gif.parseBlocks();
    return gif.createDocument();
  }

  static byte[] writePage(Page page) throws IOException {
    ImageIoBridge.checkDimensions(Format.GIF, page, Character.MAX_VALUE);
    byte[] image = ImageIoBridge.writePage(Format.GIF, page);
    int headerEnd = HEADER_BYTES + countPaletteBytes(image[SCREEN_FLAGS_OFFSET] & 255);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(image, 0, headerEnd);
    GifExtensions.writeMetadata(out, page.metadata());
    out.write(image, headerEnd, image.length - headerEnd);
    return out.toByteArray();
  }

  private void parseBlocks() throws IOException {
    ByteRange globalPalette = getPalette(HEADER_BYTES, gif.getByte(SCREEN_FLAGS_OFFSET));
    int offset = globalPalette.getEnd();
    // A still image is complete without the trailer, but an animation may have lost frames.
    while (offset < gif.length || images.size() != 1 || extensions.hasLoopCount()) {
      int introducer = gif.getByte(offset++);
      if (introducer == IMAGE_SEPARATOR) {
        offset = parseImage(offset, globalPalette);
      } else if (introducer == GifExtensions.INTRODUCER) {
        offset = parseExtension(offset);
      } else if (introducer == TRAILER) {
        break;
      } else if (introducer != 0) {
        report.addDropped("stray bytes between GIF blocks");
      }
    }
    if (!gif.isPaddingFrom(offset)) {
      report.addDropped((gif.length - offset) + " bytes after the GIF trailer");
    }
  }

  private int parseImage(int offset, ByteRange globalPalette) throws EOFException {
    ByteRange descriptor = new ByteRange(gif.file, offset, DESCRIPTOR_BYTES);
    ByteRange local = getPalette(descriptor.getEnd(), descriptor.getByte(8));
    ByteRange palette = local.length > 0 ? local : globalPalette;
    images.add(new ImageBlock(descriptor, palette, disposal, transparentIndex));
    disposal = Disposal.KEEP;
    transparentIndex = NO_TRANSPARENCY;
    return getSubBlocks(local.getEnd() + 1).getEnd();
  }

  private int parseExtension(int offset) throws IOException {
    int label = gif.getByte(offset);
    ByteRange blocks = getSubBlocks(offset + 1);
    if (label == GifExtensions.GRAPHIC_CONTROL) {
      int flags = blocks.getByte(1);
      disposal =
          switch ((flags >> 2) & 7) {
            case 2 -> Disposal.CLEAR;
            // Browsers also accept 4, which an early draft of the specification assigned.
            case 3, 4 -> Disposal.RESTORE;
            default -> Disposal.KEEP;
          };
      transparentIndex = (flags & 1) == 0 ? NO_TRANSPARENCY : blocks.getByte(4);
    } else {
      extensions.parseExtension(label, blocks);
    }
    return blocks.getEnd();
  }

  private Document createDocument() throws IOException {
    if (images.isEmpty()) {
      throw new CorruptDataException("the GIF file has no image");
    }
    int aspect = gif.getByte(ASPECT_RATIO_OFFSET);
    Metadata metadata =
        Densities.addDensity(extensions.getMetadata(), aspect == 0 ? 0 : 64, aspect + 15, false);
    // Browsers enlarge a logical screen that is smaller than the first frame.
    ImageBlock first = images.get(0);
    long width = Math.max(gif.getLittleEndian(6, 2), first.getField(0) + first.getField(2));
    long height = Math.max(gif.getLittleEndian(8, 2), first.getField(1) + first.getField(3));
    if (images.size() == 1 && first.getField(2) == width && first.getField(3) == height) {
      return new Document(
          1,
          false,
          report,
          index -> IndexedPages.convertRampToGray(decodeImage(first).withMetadata(metadata)));
    }
    Animation animation = new Animation(width, height, index -> decodeFrame(images.get(index)));
    return new Document(
        images.size(),
        images.size() > 1,
        report,
        index -> animation.renderFrame(index).withMetadata(metadata));
  }

  private Frame decodeFrame(ImageBlock image) throws IOException {
    return new Frame(
        decodeImage(image), image.getField(0), image.getField(1), true, image.disposal());
  }

  private Page decodeImage(ImageBlock image) throws IOException {
    int width = image.getField(2);
    int height = image.getField(3);
    ImageIoBridge.checkSize(width, height);
    int flags = image.descriptor().getByte(8);
    int dataOffset = image.descriptor().getEnd() + countPaletteBytes(flags);
    byte[] data = GifExtensions.joinSubBlocks(getSubBlocks(dataOffset + 1), 0);
    return IndexedPages.createPage(
        GifImageDecoder.decompressLzw(data, gif.getByte(dataOffset), width * height),
        GifImageDecoder.computeRowOrder(height, (flags & INTERLACE_FLAG) != 0),
        readColors(image),
        report);
  }

  private static int[] readColors(ImageBlock image) throws IOException {
    int colorCount = image.palette().length / 3;
    if (colorCount == 0) {
      throw new UnsupportedFormatException("a GIF image without a color table is not supported");
    }
    int[] argb = new int[Math.max(colorCount, image.transparentIndex() + 1)];
    Arrays.fill(argb, IndexedPages.OPAQUE);
    for (int i = 0; i < colorCount; i++) {
      argb[i] |= (int) image.palette().getBigEndian(3 * i, 3);
    }
    if (image.transparentIndex() != NO_TRANSPARENCY) {
      argb[image.transparentIndex()] &= ~IndexedPages.OPAQUE;
    }
    return argb;
  }

  /** Returns the sub-blocks at {@code offset}, with their length bytes and their terminator. */
  private ByteRange getSubBlocks(int offset) throws EOFException {
    int end = offset;
    while (gif.getByte(end) != 0) {
      end += gif.getByte(end) + 1;
    }
    return new ByteRange(gif.file, offset, end + 1L - offset);
  }

  private ByteRange getPalette(int offset, int flags) throws EOFException {
    return new ByteRange(gif.file, offset, countPaletteBytes(flags));
  }

  private static int countPaletteBytes(int flags) {
    return flags < 0x80 ? 0 : 6 << (flags & 7);
  }
}
