package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static java.awt.image.BufferedImage.TYPE_BYTE_GRAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.imageio.AwtTestImages.assertRmseAtMost;
import static org.spdi.imageio.AwtTestImages.assertSameSamples;
import static org.spdi.imageio.AwtTestImages.createImage;
import static org.spdi.imageio.ImageIoFixture.assertMessageContains;
import static org.spdi.imageio.ImageIoFixture.createInputStream;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.createLossyParam;
import static org.spdi.imageio.ImageIoFixture.createReader;
import static org.spdi.imageio.ImageIoFixture.createWriteParam;
import static org.spdi.imageio.ImageIoFixture.createWriter;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import javax.imageio.IIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.spdi.codec.Metadata;

/** Format detection, stream positions and image sequences. */
class StreamHandlingTest {
  private final BufferedImage first = createImage(160, 150, TYPE_3BYTE_BGR);
  private final BufferedImage second = createImage(9, 12, TYPE_BYTE_GRAY);

  @Test
  void signatureCheckPreservesStreamState() throws IOException {
    ImageReaderSpi provider = new SpdiImageReaderSpi();
    List<byte[]> foreignPrefixes =
        new ArrayList<>(List.of(Arrays.copyOf(writeImage(second, null), 1)));
    for (String format : List.of("png", "jpeg", "gif", "bmp", "tiff")) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      assertTrue(ImageIO.write(second, format, bytes));
      for (int length = 0; length < 16; length++) {
        foreignPrefixes.add(Arrays.copyOf(bytes.toByteArray(), length));
      }
    }
    for (byte[] foreignData : foreignPrefixes) {
      ImageInputStream stream = createInputStream(foreignData);
      stream.setByteOrder(ByteOrder.LITTLE_ENDIAN);
      assertFalse(provider.canDecodeInput(stream));
      assertEquals(0, stream.getStreamPosition());
      assertEquals(ByteOrder.LITTLE_ENDIAN, stream.getByteOrder());
    }
    assertFalse(provider.canDecodeInput(null));
    assertFalse(provider.canDecodeInput("a name"));
  }

  @Test
  void onlySpdiProviderAcceptsSpdiFiles() throws IOException {
    for (String type : new SpdiImageWriteParam().getCompressionTypes()) {
      Iterator<ImageReader> readers =
          ImageIO.getImageReaders(createInputStream(writeImage(second, createWriteParam(type))));
      assertInstanceOf(SpdiImageReader.class, readers.next());
      assertFalse(readers.hasNext());
    }
  }

  @Test
  void answersQueriesFromHeaderAlone() throws IOException {
    IIOMetadata text = new SpdiImageMetadata(Metadata.NONE.withXmp(new byte[] {1, 2}));
    byte[] file = writeImage(createImage(300, 200, TYPE_3BYTE_BGR), text, createLosslessParam());
    ImageReader reader = createReader(Arrays.copyOf(file, 100));
    assertEquals(300, reader.getWidth(0));
    assertEquals(200, reader.getHeight(0));
    assertEquals(1, reader.getNumImages(false));
    assertEquals(TYPE_3BYTE_BGR, reader.getImageTypes(0).next().getBufferedImageType());
    assertArrayEquals(
        new byte[] {1, 2}, ((SpdiImageMetadata) reader.getImageMetadata(0)).getContents().xmp());
  }

  @Test
  void readsFromStreamPositionToEndOfImage() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes("prefix".getBytes(UTF_8));
    bytes.writeBytes(writeImage(first, createLosslessParam()));
    bytes.writeBytes(writeImage(second, createLosslessParam()));
    bytes.write('!');
    ImageInputStream stream = createInputStream(bytes.toByteArray());
    stream.skipBytes(6);
    ImageReader reader = createReader(new byte[0]);
    for (BufferedImage expected : List.of(first, second)) {
      reader.setInput(stream, true);
      assertSameSamples(expected, reader.read(0));
      assertEquals(1, reader.getNumImages(false));
    }
    assertEquals('!', stream.read());
  }

  @Test
  void handlesShortReadsAndUnknownLength() throws IOException {
    byte[] file = writeSequence();
    ImageInputStream shortReadStream =
        new MemoryCacheImageInputStream(new ByteArrayInputStream(file)) {
          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            return super.read(buffer, offset, Math.min(length, 1));
          }
        };
    assertEquals(-1, shortReadStream.length());
    ImageReader reader = createReader(file);
    reader.setInput(shortReadStream, true);
    assertSameSamples(first, reader.read(0));
    assertSameSamples(first, reader.read(0));
    assertSameSamples(second, reader.read(1));
    assertEquals(1, reader.getMinIndex());
    assertThrows(IndexOutOfBoundsException.class, () -> reader.read(0));
    assertThrows(IllegalStateException.class, () -> reader.getNumImages(true));
  }

  @Test
  void readsSequenceInAnyOrder() throws IOException {
    ImageReader reader = createReader(writeSequence());
    assertEquals(-1, reader.getNumImages(false));
    assertEquals(3, reader.getNumImages(true));
    assertRmseAtMost(first, reader.read(2), 8);
    assertSameSamples(first, reader.read(0));
    assertSameSamples(second, reader.read(1));
    assertThrows(IndexOutOfBoundsException.class, () -> reader.read(3));
    List<IIOImage> all = new ArrayList<>();
    createReader(writeSequence()).readAll(null).forEachRemaining(all::add);
    assertEquals(3, all.size());
  }

  @Test
  void rejectsSequenceTruncatedBetweenImages() throws IOException {
    ImageReader reader =
        createReader(
            Arrays.copyOf(writeSequence(), writeImage(first, createLosslessParam()).length));
    assertSameSamples(first, reader.read(0));
    assertMessageContains(
        assertThrows(IIOException.class, () -> reader.getNumImages(true)), "truncated");
  }

  @Test
  void disposeWritesPendingImageOfSequence() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageWriter writer = createWriter();
    IIOImage image = new IIOImage(second, null, null);
    writer.setOutput(new MemoryCacheImageOutputStream(bytes));
    assertThrows(IllegalStateException.class, () -> writer.writeToSequence(image, null));
    writer.prepareWriteSequence(null);
    assertThrows(IllegalStateException.class, () -> writer.write(image));
    writer.writeToSequence(image, null);
    writer.dispose();
    assertArrayEquals(writeImage(second, null), bytes.toByteArray());
  }

  private byte[] writeSequence() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageWriter writer = createWriter();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.prepareWriteSequence(null);
      writer.writeToSequence(new IIOImage(first, null, null), createLosslessParam());
      out.flush();
      writer.writeToSequence(new IIOImage(second, null, null), createLosslessParam());
      writer.writeToSequence(new IIOImage(first, null, null), createLossyParam(0.8f));
      writer.endWriteSequence();
    }
    return bytes.toByteArray();
  }
}
