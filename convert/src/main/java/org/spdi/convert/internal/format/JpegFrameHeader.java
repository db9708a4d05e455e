package org.spdi.convert.internal.format;

import static org.spdi.convert.internal.format.JpegMarkers.SOF10;
import static org.spdi.convert.internal.format.JpegMarkers.SOF2;
import static org.spdi.convert.internal.format.JpegMarkers.SOF3;
import static org.spdi.convert.internal.format.JpegMarkers.SOF55;
import static org.spdi.convert.internal.format.JpegMarkers.SOF9;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.UnsupportedFormatException;

/** The SOFn segment of a JPEG whose coding process is supported. */
record JpegFrameHeader(int marker, int width, int height, List<FrameComponent> components) {
  private static final int MAX_SAMPLING_FACTOR = 4;

  /** A component's identifier and sampling factors. */
  record FrameComponent(int id, int horizontal, int vertical) {}

  static JpegFrameHeader parse(int marker, ByteRange payload) throws IOException {
    int precision = payload.getByte(0);
    int height = (int) payload.getBigEndian(1, 2);
    int width = (int) payload.getBigEndian(3, 2);
    int componentCount = payload.getByte(5);
    if (marker == SOF55) {
      throw createUnsupportedError("JPEG-LS");
    } else if (marker > SOF3 && marker != SOF9 && marker != SOF10) {
      throw createUnsupportedError("hierarchical or arithmetic lossless JPEG");
    } else if (precision != 8 && marker != SOF3) {
      throw createUnsupportedError(precision + "-bit JPEG");
    } else if (height == 0) {
      throw createUnsupportedError("JPEG with its height in a DNL segment");
    } else if (componentCount != 1 && componentCount != 3 && componentCount != 4) {
      throw createUnsupportedError("JPEG with " + componentCount + " components");
    }
    ImageIoBridge.checkSize(width, height);
    List<FrameComponent> components = new ArrayList<>();
    for (int i = 0; i < componentCount; i++) {
      int horizontal = payload.getByte(7 + 3 * i) >> 4;
      int vertical = payload.getByte(7 + 3 * i) & 15;
      if (Math.min(horizontal, vertical) < 1
          || Math.max(horizontal, vertical) > MAX_SAMPLING_FACTOR) {
        throw new CorruptDataException(
            "JPEG sampling factors must be 1 to 4, got " + horizontal + "x" + vertical);
      }
      components.add(new FrameComponent(payload.getByte(6 + 3 * i), horizontal, vertical));
    }
    return new JpegFrameHeader(marker, width, height, components);
  }

  /** Returns whether the process is baseline, extended or progressive DCT with Huffman coding. */
  boolean isHuffmanDct() {
    return marker <= SOF2;
  }

  /** Returns the number of 8x8 block columns of a component with this sampling factor. */
  int countColumns(int factor) {
    int max = components.stream().mapToInt(FrameComponent::horizontal).max().orElseThrow();
    return (width * factor + 8 * max - 1) / (8 * max);
  }

  /** Returns the number of 8x8 block rows of a component with this sampling factor. */
  int countRows(int factor) {
    int max = components.stream().mapToInt(FrameComponent::vertical).max().orElseThrow();
    return (height * factor + 8 * max - 1) / (8 * max);
  }

  private static UnsupportedFormatException createUnsupportedError(String variant) {
    return new UnsupportedFormatException(variant + " is not supported");
  }
}
