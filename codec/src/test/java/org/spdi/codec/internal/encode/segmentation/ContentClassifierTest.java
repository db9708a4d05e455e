package org.spdi.codec.internal.encode.segmentation;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.spdi.codec.internal.lossless.search.LosslessEncoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

class ContentClassifierTest {
  @Test
  void detectsTextBesidePhotograph() {
    assertTrue(
        ContentClassifier.analyzeRows(SyntheticPages.createPage(new Region(150, 0, 170, 200), 8))
            .hasGraphics());
    assertTrue(
        ContentClassifier.analyzeRows(SyntheticPages.createPage(SyntheticPages.NONE, 16))
            .hasGraphics());
  }

  @Test
  void photographTriesLosslessOnlyNearItsSize() throws IOException {
    long eightBitBytes =
        measureLosslessBytes(SyntheticPages.createPage(SyntheticPages.FULL_PAGE, 8));
    for (int depth : new int[] {8, 16}) {
      Picture photo = SyntheticPages.createPage(SyntheticPages.FULL_PAGE, depth);
      ContentClassifier classifier = ContentClassifier.analyzeRows(photo);
      assertFalse(classifier.hasGraphics());
      assertFalse(classifier.mayLosslessBeSmaller(eightBitBytes / 12));
      assertTrue(classifier.mayLosslessBeSmaller(measureLosslessBytes(photo)));
    }
  }

  @Test
  void smallPhotographTriesLosslessOnlyNearItsSize() throws IOException {
    Picture icon =
        Picture.copyOf(
            SyntheticPages.createPage(SyntheticPages.FULL_PAGE, 8), new Region(0, 0, 64, 64));
    assertFalse(
        ContentClassifier.analyzeRows(icon).mayLosslessBeSmaller(measureLosslessBytes(icon) / 12));
    assertTrue(
        ContentClassifier.analyzeRows(icon).mayLosslessBeSmaller(measureLosslessBytes(icon)));
  }

  @Test
  void syntheticGradientAlwaysTriesLossless() {
    Picture gradient = new Picture(new SampleLayout(320, 200, Colours.RGB, 8, false));
    for (int i = 0; i < 320 * 200; i++) {
      gradient.set(0, i % 320, i / 320, i % 320 * 3 / 4);
      gradient.set(1, i % 320, i / 320, i / 320);
    }
    assertTrue(ContentClassifier.analyzeRows(gradient).mayLosslessBeSmaller(1));
  }

  @Test
  void grayRgbPhotographIsNotLowColor() {
    Picture photo = SyntheticPages.createPage(SyntheticPages.FULL_PAGE, 8);
    for (int i = 0; i < 2 * 320 * 200; i++) {
      photo.set(1 + i % 2, i / 2 % 320, i / 2 / 320, photo.get(0, i / 2 % 320, i / 2 / 320));
    }
    assertFalse(ContentClassifier.analyzeRows(photo).mayLosslessBeSmaller(1000));
  }

  @Test
  void ignoresGraphicsUnderZeroAlpha() {
    Picture page = SyntheticPages.createPage(new Region(150, 0, 170, 200), 8);
    Picture cutOut = new Picture(page.layout().withPlanes(Colours.RGB, true));
    for (int i = 0; i < 4 * 320 * 200; i++) {
      int x = i / 4 % 320;
      int y = i / 4 / 320;
      cutOut.set(i % 4, x, y, i % 4 < 3 ? page.get(i % 4, x, y) : x < 150 ? 0 : 255);
    }
    assertFalse(ContentClassifier.analyzeRows(cutOut).hasGraphics());
  }

  private static long measureLosslessBytes(Picture picture) throws IOException {
    return new LosslessEncoder(picture).encode(Workers.SERIAL).getByteCount();
  }
}
