package org.spdi.codec.internal.lossless;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.lossless.RandomPictures.Content;
import org.spdi.codec.internal.lossless.search.LosslessEncoder;
import org.spdi.codec.internal.lossless.search.OverlayEncoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/** Compares the decoder with reference decoders written from docs/format/exact.md. */
class LosslessSpecificationTest {
  private final Set<Integer> models = new HashSet<>();

  @Test
  void losslessTilesFollowTheSpecification() throws IOException {
    for (int seed = 0; seed < 62; seed++) {
      Random random = new Random(seed);
      SampleLayout large = new SampleLayout(250, 140, Colours.RGB, 8, false);
      Content content = seed == 0 ? Content.SMOOTH : Content.PHOTO_AMONG_GLYPHS;
      Picture picture =
          seed < 2
              ? RandomPictures.of(random, large, content, content)
              : RandomPictures.createPicture(random, 40);
      LosslessStream stream = new LosslessEncoder(picture).encode(Workers.SERIAL);
      RandomPictures.assertSamplesEqual(picture, decode(picture.layout(), stream), "seed " + seed);
    }
    assertEquals(Set.of(1, 2, 3, 4), models);
  }

  @Test
  void overlaysFollowTheSpecification() throws IOException {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      Picture picture = RandomPictures.createOpaquePicture(random, 40);
      SampleLayout layout = picture.layout();
      LosslessStream stream =
          new OverlayEncoder(picture, 1 + random.nextInt(128))
              .encode(RandomPictures.createMask(random, layout), Workers.SERIAL);
      Picture expected = new Picture(layout);
      LosslessDecoder.createForOverlay(layout, stream.header())
          .decode(stream.tiles()::get, layout.bounds(), expected, Workers.SERIAL);
      RandomPictures.assertSamplesEqual(expected, decode(layout, stream), "seed " + seed);
    }
    assertEquals(Set.of(0, 3, 5), models);
  }

  private Picture decode(SampleLayout layout, LosslessStream stream) {
    Picture picture = new Picture(layout);
    RangeDecoder decoder = new RangeDecoder(stream.tiles().get(0));
    for (int decodedPlanes = 0; decodedPlanes < layout.planes(); ) {
      decodedPlanes += decodeGroup(decoder, picture, decodedPlanes);
    }
    return picture;
  }

  private int decodeGroup(RangeDecoder decoder, Picture picture, int firstPlane) {
    int width = picture.layout().width();
    int height = picture.layout().height();
    int model = decoder.codeUniform(6, 0);
    models.add(model);
    int planeCount = 1 + decoder.codeUniform(picture.layout().planes() - firstPlane, 0);
    int codedPlaneCount = planeCount > 1 && decoder.codeBits(1, 0) == 1 ? 1 : planeCount;
    int[] palette = readPalette(decoder);
    int max = palette.length == 0 ? picture.layout().maxSample() : palette.length - 1;
    ReferenceScreenDecoder screen =
        model >= 3
            ? new ReferenceScreenDecoder(
                decoder,
                width,
                height,
                codedPlaneCount,
                max,
                1 + decoder.codeExpGolomb(0),
                model > 3)
            : null;
    ReferencePhotoDecoder photo =
        model == 2 || model == 4
            ? new ReferencePhotoDecoder(decoder, width, height, codedPlaneCount, max, screen)
            : null;
    for (int i = 0; model > 0 && i < width * height * planeCount; i++) {
      int plane = i % planeCount;
      int x = i / planeCount % width;
      int y = i / planeCount / width;
      int pixel = screen == null ? 0 : screen.getPixel(x, y);
      if (model != 5 || pixel != ReferenceScreenDecoder.MASKED) {
        int v =
            photo == null
                ? ReferenceScreenDecoder.getSample(pixel, plane % codedPlaneCount)
                : photo.getSample(plane % codedPlaneCount, x, y);
        picture.set(firstPlane + plane, x, y, palette.length == 0 ? v : palette[v]);
      }
    }
    return planeCount;
  }

  private static int[] readPalette(RangeDecoder decoder) {
    int[] palette = new int[decoder.codeExpGolomb(0)];
    int repeatProbability = 16384;
    int gap = 0;
    for (int i = 0; i < palette.length; i++) {
      if (decoder.codeBit(repeatProbability, 0) == 0) {
        repeatProbability += (32768 - repeatProbability) >> 3;
      } else {
        repeatProbability -= repeatProbability >> 3;
        gap = decoder.codeExpGolomb(0);
      }
      palette[i] = (i == 0 ? -1 : palette[i - 1]) + gap + 1;
    }
    return palette;
  }
}
