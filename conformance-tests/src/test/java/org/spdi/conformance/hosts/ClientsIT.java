package org.spdi.conformance.hosts;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sksamuel.scrimage.ImmutableImage;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import net.coobird.thumbnailator.Thumbnails;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unmodified third-party libraries that use the plugin through ImageIO. */
class ClientsIT {
  @TempDir Path directory;

  private BufferedImage photo;
  private File file;
  private int[] pixels;

  @BeforeEach
  void writePhotograph() throws IOException {
    photo = ImageIO.read(JvmLauncher.PHOTO.toFile()).getSubimage(100, 60, 160, 120);
    file = directory.resolve("photo.spdi").toFile();
    assertTrue(ImageIO.write(photo, "spdi", file));
    pixels = getArgb(ImageIO.read(file));
  }

  @Test
  void thumbnailatorReadsAndWritesBySuffix() throws IOException {
    assertArrayEquals(pixels, getArgb(Thumbnails.of(file).scale(1).asBufferedImage()));
    File thumbnail = directory.resolve("small.spdi").toFile();
    Thumbnails.of(file).sourceRegion(40, 20, 80, 80).size(40, 40).toFile(thumbnail);
    assertEquals(40, ImageIO.read(thumbnail).getHeight());
  }

  @Test
  void thumbnailatorUsesDefaultOrExplicitQuality() throws IOException {
    ByteArrayOutputStream defaultQuality = new ByteArrayOutputStream();
    ByteArrayOutputStream lowQuality = new ByteArrayOutputStream();
    Thumbnails.of(photo).scale(1).outputFormat("spdi").toOutputStream(defaultQuality);
    Thumbnails.of(photo)
        .scale(1)
        .outputFormat("spdi")
        .outputQuality(0.2)
        .toOutputStream(lowQuality);
    assertArrayEquals(Files.readAllBytes(file.toPath()), defaultQuality.toByteArray());
    assertTrue(lowQuality.size() < defaultQuality.size());
  }

  @Test
  void scrimageLoadsFile() throws IOException {
    assertArrayEquals(pixels, getArgb(ImmutableImage.loader().fromFile(file).awt()));
  }

  @Test
  void pdfBoxEmbedsDecodedImage() throws IOException {
    ByteArrayOutputStream pdf = new ByteArrayOutputStream();
    try (PDDocument document = new PDDocument()) {
      PDPage page = new PDPage();
      document.addPage(page);
      try (PDPageContentStream content = new PDPageContentStream(document, page)) {
        content.drawImage(LosslessFactory.createFromImage(document, ImageIO.read(file)), 0, 0);
      }
      document.save(pdf);
    }
    try (PDDocument document = Loader.loadPDF(pdf.toByteArray())) {
      var image =
          (PDImageXObject) document.getPage(0).getResources().getXObject(COSName.getPDFName("Im1"));
      assertArrayEquals(pixels, getArgb(image.getImage()));
    }
  }

  private static int[] getArgb(BufferedImage image) {
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }
}
