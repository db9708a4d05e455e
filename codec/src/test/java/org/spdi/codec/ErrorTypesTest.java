package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.spdi.codec.TestPictures.decodePicture;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.DictionaryException;
import org.spdi.codec.picture.LimitExceededException;
import org.spdi.codec.picture.TruncatedDataException;
import org.spdi.codec.picture.UnsupportedFormatException;

class ErrorTypesTest {
  private static byte[] encodeWithXmp(int xmpBytes) throws IOException {
    Metadata metadata = Metadata.NONE.withXmp(new byte[xmpBytes]);
    return SpdiEncoder.encode(
            TestPictures.createRgb(8, 8), null, metadata, TestPictures.createLosslessOptions())
        .toByteArray();
  }

  @Test
  void everyPrefixIsTruncatedData() throws IOException {
    byte[] shortForm =
        TestPictures.encodePicture(
            TestPictures.createRgb(8, 8), TestPictures.createLosslessOptions());
    for (byte[] file : new byte[][] {shortForm, encodeWithXmp(4)}) {
      for (int length = 0; length < file.length; length++) {
        byte[] prefix = Arrays.copyOf(file, length);
        assertThrows(TruncatedDataException.class, () -> decodePicture(prefix), "length " + length);
      }
    }
  }

  @Test
  void checksumMismatchIsCorruptData() throws IOException {
    byte[] file = encodeWithXmp(4);
    file[file.length - 10] ^= 1;
    assertThrows(CorruptDataException.class, () -> decodePicture(file));
  }

  @Test
  void laterVersionIsUnsupported() throws IOException {
    byte[] file = encodeWithXmp(4);
    file[SpdiDecoder.SIGNATURE_BYTES]++;
    assertThrows(UnsupportedFormatException.class, () -> decodePicture(file));
  }

  @Test
  void pixelCountAboveMaxPixelsIsLimitExceeded() throws IOException {
    SpdiDecoder decoder =
        TestPictures.openDecoder(encodeWithXmp(4), new DecodeOptions().maxPixels(63));
    assertThrows(LimitExceededException.class, decoder::decode);
  }

  @Test
  void invalidDictionaryIsDictionaryError() {
    assertThrows(
        DictionaryException.class, () -> Dictionary.read(new ByteArrayInputStream(new byte[20])));
  }

  @Test
  void partialReadDoesNotRecoverFromOutOfMemory() throws IOException {
    ByteSource file = ByteSource.of(encodeWithXmp(100_000));
    ByteSource source =
        (position, buffer, offset, length) -> {
          if (length >= 100_000) {
            throw new OutOfMemoryError();
          }
          return file.read(position, buffer, offset, length);
        };
    SpdiDecoder decoder = SpdiDecoder.open(source, 0, new DecodeOptions().allowPartial(true));
    assertThrows(LimitExceededException.class, decoder::metadata);
  }
}
