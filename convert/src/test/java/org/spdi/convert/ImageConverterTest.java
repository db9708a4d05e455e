package org.spdi.convert;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.spdi.convert.ConversionFixture.convertTo;
import static org.spdi.convert.ConversionFixture.createNoise;
import static org.spdi.convert.ConversionFixture.readArgb;
import static org.spdi.convert.ConversionFixture.readSamples;
import static org.spdi.convert.ConversionFixture.toLatin1;
import static org.spdi.convert.ConvertOptions.DEFAULT;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Mode;
import org.spdi.codec.picture.TruncatedDataException;
import org.spdi.convert.internal.format.Document;
import org.spdi.convert.internal.format.Format;

/** Paths, streams, options and errors of the public API. */
class ImageConverterTest {
  @TempDir Path directory;

  private static byte[] createNoisePng() throws IOException {
    return Format.PNG.writePage(createNoise(24, 16));
  }

  private static byte[] createTwoPageTiff() throws IOException {
    return Format.TIFF.writeDocument(
        Document.of(2, index -> createNoise(8 + index, 8)), new EncodeOptions());
  }

  private Path writeInput() throws IOException {
    return Files.write(directory.resolve("in.png"), createNoisePng());
  }

  @Test
  void pathsStreamsAndArraysGiveSameBytes() throws IOException {
    byte[] expected = ImageConverter.convert(createNoisePng(), DEFAULT).toByteArray();
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    ImageConverter.convert(new ByteArrayInputStream(createNoisePng()), stream, DEFAULT);
    ImageConverter.convert(writeInput(), directory.resolve("new/out.spdi"));
    assertEquals(Format.SPDI, Format.ofContent(expected));
    assertArrayEquals(expected, stream.toByteArray());
    assertArrayEquals(expected, Files.readAllBytes(directory.resolve("new/out.spdi")));
  }

  @Test
  void convertsSpdiToPngByDefault() throws IOException {
    byte[] spdi = ImageConverter.convert(createNoisePng(), DEFAULT.withQuality(100)).toByteArray();
    ConversionResult result = ImageConverter.convert(spdi, DEFAULT);
    assertEquals(OutputFormat.PNG, result.getFormat());
    assertArrayEquals(readSamples(createNoisePng()), readSamples(result.toByteArray()));
  }

  @Test
  void copiesModificationTimeAndPermissions() throws IOException {
    assumeTrue(directory.getFileSystem().supportedFileAttributeViews().contains("unix"));
    Path input = Files.setLastModifiedTime(writeInput(), FileTime.fromMillis(1_000_000_000_000L));
    Files.setPosixFilePermissions(input, PosixFilePermissions.fromString("rw-r-----"));
    Path output = directory.resolve("out.bmp");
    ImageConverter.convert(input, output);
    assertEquals(Files.getLastModifiedTime(input), Files.getLastModifiedTime(output));
    assertEquals(Files.getPosixFilePermissions(input), Files.getPosixFilePermissions(output));
  }

  @Test
  void rejectsExistingOutputByDefault() throws IOException {
    Path output = Files.writeString(directory.resolve("out.bmp"), "existing");
    assertThrows(
        FileAlreadyExistsException.class, () -> ImageConverter.convert(writeInput(), output));
    assertEquals("existing", Files.readString(output));
  }

  @Test
  void replacesExistingOutputOnRequest() throws IOException {
    Path output = Files.writeString(directory.resolve("out.bmp"), "existing");
    ImageConverter.convert(writeInput(), output, DEFAULT.withOverwrite(true));
    assertEquals(24, ImageConverter.read(output).image().getWidth());
  }

  @Test
  void truncatedInputLeavesOutputIntact() throws IOException {
    Path input = Files.write(directory.resolve("in.png"), Arrays.copyOf(createNoisePng(), 100));
    Path output = Files.writeString(directory.resolve("out.bmp"), "existing");
    assertThrows(
        TruncatedDataException.class,
        () -> ImageConverter.convert(input, output, DEFAULT.withOverwrite(true)));
    assertEquals("existing", Files.readString(output));
  }

  @Test
  void rejectsUnwritableSuffix() {
    assertThrows(
        IllegalArgumentException.class,
        () -> ImageConverter.convert(writeInput(), directory.resolve("out.webp")));
  }

  @Test
  void rejectsMaxBytesForOtherFormats() {
    ConvertOptions options = DEFAULT.withFormat(OutputFormat.JPEG).withMaxBytes(500);
    assertThrows(
        IllegalArgumentException.class, () -> ImageConverter.convert(createNoisePng(), options));
  }

  @Test
  void withMethodsLeaveOriginalUnchanged() {
    assertEquals(Mode.ATOMS, DEFAULT.withMode(Mode.ATOMS).withEffort(1).getMode());
    assertEquals(Mode.AUTO, DEFAULT.getMode());
  }

  @Test
  void requiresPageForSinglePageFormat() {
    OptionRequiredException error =
        assertThrows(
            OptionRequiredException.class, () -> convertTo(OutputFormat.PNG, createTwoPageTiff()));
    assertEquals(OptionRequiredException.Option.PAGE, error.getOption());
  }

  @Test
  void readsSelectedPageAndCountsPages() throws IOException {
    LoadedImage loaded = ImageConverter.read(createTwoPageTiff(), DEFAULT.withPage(2));
    assertEquals(List.of(9, 2), List.of(loaded.image().getWidth(), loaded.pageCount()));
  }

  @Test
  void failedSequenceLeavesEncodeOptionsUnchanged() {
    EncodeOptions options = new EncodeOptions().maxBytes(6);
    assertThrows(
        IOException.class,
        () -> Format.SPDI.writeDocument(Document.of(2, index -> createNoise(8, 8)), options));
    assertEquals(6, options.maxBytes());
  }

  @Test
  void preservesUpTo256ColorsInGif() throws IOException {
    byte[] png = Format.PNG.writePage(createNoise(16, 16));
    ConversionResult gif = convertTo(OutputFormat.GIF, png);
    assertEquals(List.of(), gif.getLosses());
    assertArrayEquals(readArgb(png), readArgb(gif.toByteArray()));
  }

  @Test
  void reportsGifQuantization() throws IOException {
    assertEquals(
        List.of("reduced to GIF's 256 colors"),
        convertTo(OutputFormat.GIF, createNoisePng()).getLosses());
  }

  @ParameterizedTest
  @CsvSource({
    "PGM, P2 2 1 100 50 100, 50350a3220310a3235350a80ff",
    "PBM, P1 3 1 101, 50340a3320310aa0"
  })
  void writesPlainPnmAsRawPnm(OutputFormat format, String plain, String expectedHex)
      throws IOException {
    assertEquals(
        expectedHex, HexFormat.of().formatHex(convertTo(format, toLatin1(plain)).toByteArray()));
  }

  @Test
  void preservesByteOrderOf16BitPnm() throws IOException {
    byte[] ppm = toLatin1("P6\n2 1\n65535\nabcdefghijk\377");
    assertEquals('a' << 8 | 'b', readSamples(ppm)[0]);
    assertArrayEquals(ppm, convertTo(OutputFormat.PPM, ppm).toByteArray());
  }
}
