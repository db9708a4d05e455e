package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static javax.imageio.ImageWriteParam.MODE_DEFAULT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.imageio.AwtTestImages.assertRmseAtMost;
import static org.spdi.imageio.AwtTestImages.assertSameSamples;
import static org.spdi.imageio.AwtTestImages.computeRmse;
import static org.spdi.imageio.AwtTestImages.copyImage;
import static org.spdi.imageio.AwtTestImages.createImage;
import static org.spdi.imageio.AwtTestImages.subsampleRegion;
import static org.spdi.imageio.ImageIoFixture.collectReadWarnings;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.createReader;
import static org.spdi.imageio.ImageIoFixture.createWriteParam;
import static org.spdi.imageio.ImageIoFixture.createWriter;
import static org.spdi.imageio.ImageIoFixture.readImage;
import static org.spdi.imageio.ImageIoFixture.roundTrip;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.IIOException;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.event.IIOReadUpdateListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.Mockito;

/** Partial reads, passes, render sizes and previews. */
class ProgressiveReadTest {
  private final BufferedImage image = createImage(120, 90, TYPE_3BYTE_BGR);

  @Test
  void longerAtomsPrefixReducesErrorAndWarns() throws IOException {
    byte[] file = writeAtomsFile();
    double previousError = Double.MAX_VALUE;
    for (int length : new int[] {40, 150, file.length - 5}) {
      ImageReader reader = createReader(Arrays.copyOf(file, length));
      assertThrows(IIOException.class, () -> reader.read(0));
      List<String> warnings = collectReadWarnings(reader);
      double prefixError = computeRmse(image, reader.read(0, createPartialReadParam()));
      assertTrue(prefixError < previousError, "at " + length + " bytes");
      assertFalse(warnings.isEmpty());
      previousError = prefixError;
    }
  }

  @Test
  void reportsEachRefinementPassToUpdateListeners() throws IOException {
    ImageReader reader = createReader(writeAtomsFile());
    List<BufferedImage> passes = collectPasses(reader);
    BufferedImage finalImage = reader.read(0);
    assertTrue(passes.size() > 1);
    assertTrue(computeRmse(image, passes.get(0)) > computeRmse(image, finalImage));
    assertSameSamples(finalImage, passes.get(passes.size() - 1));
    assertSameSamples(readImage(writeAtomsFile()), finalImage);

    ImageReadParam firstOnly = reader.getDefaultReadParam();
    firstOnly.setSourceProgressivePasses(0, 1);
    assertSameSamples(passes.get(0), createReader(writeAtomsFile()).read(0, firstOnly));
  }

  @Test
  void reportsOnePassWithoutPreview() throws IOException {
    ImageReader reader = createReader(writeImage(image, createLosslessParam()));
    List<BufferedImage> passes = collectPasses(reader);
    reader.read(0);
    assertEquals(1, passes.size());
    assertSameSamples(image, passes.get(0));
    assertEquals(0, reader.getNumThumbnails(0));
    assertThrows(IndexOutOfBoundsException.class, () -> reader.readThumbnail(0, 0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Atoms", "Transform", "Lossless"})
  void rendersEveryTypeAtRequestedSize(String type) throws IOException {
    ImageReader reader =
        createReader(
            type.equals("Atoms") ? writeAtomsFile() : writeImage(image, createWriteParam(type)));
    BufferedImage fullImage = reader.read(0);
    ImageReadParam param = reader.getDefaultReadParam();
    param.setSourceRenderSize(new Dimension(40, 30));
    assertRmseAtMost(
        subsampleRegion(fullImage, new Rectangle(1, 1, 119, 89), 3, 3), reader.read(0, param), 8);
    param.setSourceRenderSize(new Dimension(360, 270));
    BufferedImage upscaled = reader.read(0, param);
    assertRmseAtMost(fullImage, subsampleRegion(upscaled, new Rectangle(1, 1, 359, 269), 3, 3), 4);
    param.setSourceRegion(new Rectangle(200, 100, 50, 40));
    assertSameSamples(upscaled.getSubimage(200, 100, 50, 40), reader.read(0, param));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Transform", "Lossless"})
  void usesPreviewAsThumbnailAndForMissingTiles(String type) throws IOException {
    ImageWriteParam param = createWriteParam(type);
    BufferedImage withoutPreview = roundTrip(image, param);
    param.setProgressiveMode(MODE_DEFAULT);
    byte[] file = writeImage(image, param);
    ImageReader reader = createReader(file);
    List<BufferedImage> passes = collectPasses(reader);
    assertSameSamples(withoutPreview, reader.read(0));
    assertTrue(passes.size() >= 2);

    BufferedImage thumbnail = reader.readThumbnail(0, 0);
    assertEquals(thumbnail.getWidth(), reader.getThumbnailWidth(0, 0));
    assertEquals(thumbnail.getHeight(), reader.getThumbnailHeight(0, 0));
    ImageReadParam thumbnailParam = reader.getDefaultReadParam();
    thumbnailParam.setSourceRenderSize(new Dimension(thumbnail.getWidth(), thumbnail.getHeight()));
    assertRmseAtMost(reader.read(0, thumbnailParam), thumbnail, 30);

    assertRmseAtMost(
        image,
        createReader(Arrays.copyOf(file, file.length - 30)).read(0, createPartialReadParam()),
        30);
    assertEquals(
        1,
        createReader(writeImage(createWriter(), reader.readAll(0, null), null))
            .getNumThumbnails(0));
  }

  private byte[] writeAtomsFile() throws IOException {
    SpdiImageWriteParam param = createWriteParam("Atoms");
    param.setMaxBytes(500);
    return writeImage(image, param);
  }

  private static ImageReadParam createPartialReadParam() {
    SpdiImageReadParam param = new SpdiImageReadParam();
    param.setAllowPartial(true);
    return param;
  }

  private static List<BufferedImage> collectPasses(ImageReader reader) {
    List<BufferedImage> passes = new ArrayList<>();
    IIOReadUpdateListener listener = Mockito.mock(IIOReadUpdateListener.class);
    Mockito.doAnswer(call -> passes.add(copyImage(call.getArgument(1))))
        .when(listener)
        .passComplete(Mockito.any(), Mockito.any());
    reader.addIIOReadUpdateListener(listener);
    return passes;
  }
}
