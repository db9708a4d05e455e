package org.spdi.codec.internal.encode.segmentation;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.SpdiEncoder;
import org.spdi.codec.internal.lossless.LosslessDecoder;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.TransformDecoder;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.search.TransformEncoder;
import org.spdi.codec.internal.transform.search.TransformStream;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.Tune;
import org.spdi.codec.work.Progress;

class MixedEncoderTest {
  private static final Region PHOTO = new Region(163, 21, 138, 150);
  private static final float STEP = 12;

  private static TransformModel model;

  @BeforeAll
  static void loadModel() throws IOException {
    try (InputStream in =
        SyntheticPages.class.getResourceAsStream("/org/spdi/dictionaries/transform-1.bin")) {
      model = TransformModel.parse(in.readAllBytes());
    }
  }

  @Test
  void backgroundStaysExactUpToPhotographEdge() throws IOException {
    for (int depth : new int[] {8, 16}) {
      Picture page = SyntheticPages.createPage(PHOTO, depth);
      SampleLayout layout = page.layout();
      Tune tune = depth == 8 ? Tune.VISUAL : Tune.PSNR;
      MixedStream stream = encode(page, tune, Workers.SERIAL);
      TransformStream transformStream = stream.transform();
      LosslessStream overlay = stream.overlay();
      Picture decoded = new Picture(layout);
      new TransformDecoder(model, layout, transformStream.header())
          .decode(transformStream.tiles()::get, SyntheticPages.FULL_PAGE, decoded, Workers.SERIAL);
      LosslessDecoder.createForOverlay(layout, overlay.header())
          .decode(overlay.tiles()::get, SyntheticPages.FULL_PAGE, decoded, Workers.SERIAL);
      for (int y = 0; y < layout.height(); y++) {
        for (int x = 0; x < layout.width(); x++) {
          double fraction =
              SyntheticPages.containsPixel(PHOTO, x, y)
                  ? 0.12
                  : x < SyntheticPages.TEXT_WIDTH ? 0.06 : 0;
          double tolerance = fraction * layout.maxSample();
          assertEquals(page.get(1, x, y), decoded.get(1, x, y), tolerance, x + ", " + y);
        }
      }
      TransformStream transformOnly =
          new TransformEncoder(model, page, tune, 1).encodeLayer(STEP, Workers.SERIAL);
      assertTrue(
          2 * (overlay.getByteCount() + transformStream.tiles().get(0).length)
              < transformOnly.tiles().get(0).length);
    }
  }

  @Test
  void textUsesOnlyOverlay() throws IOException {
    MixedStream text =
        encode(SyntheticPages.createPage(SyntheticPages.NONE, 8), Tune.VISUAL, Workers.SERIAL);
    assertNull(text.transform());
    assertNotNull(text.overlay());
  }

  @Test
  void photographUsesOnlyTransformLayer() throws IOException {
    MixedStream photo =
        encode(SyntheticPages.createPage(SyntheticPages.FULL_PAGE, 8), Tune.VISUAL, Workers.SERIAL);
    assertNotNull(photo.transform());
    assertNull(photo.overlay());
  }

  @Test
  void smallStepDisablesOverlayFor16BitPicture() throws IOException {
    Picture corner =
        Picture.copyOf(SyntheticPages.createPage(PHOTO, 16), new Region(110, 0, 80, 48));
    assertNull(
        new MixedEncoder(model, corner, corner, Tune.PSNR, 1)
            .encode(1, TaskContext.of(Workers.SERIAL))
            .overlay());
  }

  @Test
  void fillsBudgetAroundOverlayThreshold() throws IOException {
    Picture page = Picture.copyOf(SyntheticPages.createPage(PHOTO, 8), new Region(64, 0, 160, 96));
    for (int budget = 500; budget < 2000; budget += budget / 2) {
      long length =
          SpdiEncoder.encode(page, new EncodeOptions().effort(1).maxBytes(budget)).length();
      assertTrue(length <= budget && length >= 0.97 * budget, length + " of " + budget);
    }
  }

  @Test
  void bytesDoNotDependOnThreads() throws IOException {
    MixedStream one = encode(SyntheticPages.createPage(PHOTO, 8), Tune.VISUAL, Workers.SERIAL);
    MixedStream three =
        encode(SyntheticPages.createPage(PHOTO, 8), Tune.VISUAL, new Workers(3, Progress.NONE));
    assertArrayEquals(one.overlay().tiles().toArray(), three.overlay().tiles().toArray());
    assertArrayEquals(one.transform().tiles().toArray(), three.transform().tiles().toArray());
  }

  private static MixedStream encode(Picture picture, Tune tune, Workers workers)
      throws IOException {
    return new MixedEncoder(model, picture, picture, tune, 1).encode(STEP, TaskContext.of(workers));
  }
}
