package org.spdi.conformance.fuzz;

import java.io.IOException;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.jpeg.JpegLayer;
import org.spdi.codec.internal.jpeg.JpegLayerDecoder;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/** The Jazzer target for the JPEG layer: any bytes must decode or give a format error. */
public final class JpegLayerFuzzer {
  private static final int MAX_FILE_LENGTH = 1 << 14;
  private static final int MAX_SIDE = 45;

  private JpegLayerFuzzer() {}

  /** Reads {@code data} as the embedded form of a layer, to pixels and then to a file. */
  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    try {
      JpegLayerDecoder decoder =
          JpegLayer.parse(new FieldReader(data, "the input")).openDecoder(MAX_FILE_LENGTH);
      checkPixels(decoder);
      decoder.restoreFile(Workers.SERIAL);
    } catch (FormatException expected) {
      // Rejecting the input is a valid result.
    }
  }

  /** Checks that the bottom right corner is written completely, with samples in range. */
  static void checkPixels(JpegLayerDecoder decoder) throws IOException {
    JpegFrame frame = decoder.readFrame(Workers.SERIAL);
    Colours colors =
        switch (frame.colorSpace()) {
          case GRAY -> Colours.GREY;
          case YCBCR, RGB -> Colours.RGB;
          case CMYK, YCCK -> Colours.CMYK;
        };
    SampleLayout layout = new SampleLayout(frame.width(), frame.height(), colors, 8, false);
    Region corner =
        new Region(frame.width() - MAX_SIDE, frame.height() - MAX_SIDE, MAX_SIDE, MAX_SIDE)
            .intersect(layout.bounds());
    CheckingSink sink = new CheckingSink(layout, corner);
    decoder.decodePixels(corner, sink, Workers.SERIAL);
    sink.assertComplete();
  }
}
