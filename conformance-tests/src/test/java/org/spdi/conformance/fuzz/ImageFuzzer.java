package org.spdi.conformance.fuzz;

import java.io.IOException;
import java.util.Arrays;
import org.spdi.codec.DecodeListener;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;

/** The Jazzer target for images: any input must decode in range or throw {@link IOException}. */
public final class ImageFuzzer {
  /** Bounds the run time. Larger pictures are opened, and only a region is decoded. */
  private static final int MAX_SIDE = 160;

  private ImageFuzzer() {}

  /** Repairs the checksums and reads the image. The first two bytes select the read options. */
  public static void fuzzerTestOneInput(byte[] data) {
    if (data.length < 2) {
      return;
    }
    // The signature is constant, so its bytes can carry options. An intact one selects none.
    int flags = (data[0] ^ 0x9d) & 0xff;
    int truncation = (data[1] ^ 'S') & 0xff;
    byte[] file = data.clone();
    file[0] = (byte) 0x9d;
    file[1] = 'S';
    file = ChecksumRepair.repairImage(file);
    DecodeOptions options = new DecodeOptions().threads(1).maxPixels(1 << 18);
    if ((flags & 1) != 0) {
      options.allowPartial(true);
      file = Arrays.copyOf(file, (int) (file.length * (256L - truncation) / 256));
    }
    if ((flags & 8) != 0) {
      PluginExerciser.readImage(file, options.allowPartial(), flags >> 4);
      return;
    }
    options.listener(
        new DecodeListener() {
          @Override
          public boolean wantsPasses() {
            return (flags & 2) != 0;
          }
        });
    readImage(file, options, (flags & 4) != 0);
  }

  /** Calls every read method, and returns whether all succeeded. */
  static boolean readImage(byte[] file, DecodeOptions options, boolean scaled) {
    try {
      SpdiDecoder decoder = SpdiDecoder.open(ByteSource.of(file), 0, options);
      SampleLayout layout = decoder.info().layout();
      decoder.sections();
      decoder.metadata();
      decoder.palette();
      decoder.tiles();
      if (decoder.info().preview() != null) {
        decoder.decodePreview();
      }
      int width = scaled ? 23 : layout.width();
      int height = scaled ? 37 : layout.height();
      int regionWidth = Math.min(width, MAX_SIDE);
      int regionHeight = Math.min(height, MAX_SIDE);
      Region region = new Region(width - regionWidth, 0, regionWidth, regionHeight);
      CheckingSink sink = new CheckingSink(layout, region);
      decoder.render(width, height, region, sink);
      sink.assertComplete();
      return true;
    } catch (IOException rejected) {
      return false;
    }
  }
}
