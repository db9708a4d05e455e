package org.spdi.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.internal.encode.MappedEncoder;
import org.spdi.codec.internal.mapping.analysis.MappingSelector;
import org.spdi.codec.internal.section.TransferFunctions;
import org.spdi.codec.picture.Picture;

class TransferFunctionsTest {
  private static final int TAG_OFFSET = 144;

  @ParameterizedTest
  @CsvSource({
    ColorSpace.CS_sRGB + ",false",
    ColorSpace.CS_LINEAR_RGB + ",true",
    ColorSpace.CS_GRAY + ",true"
  })
  void onlyLinearJdkProfilesAreMapped(int colorSpace, boolean expected) {
    byte[] profile = ICC_Profile.getInstance(colorSpace).getData();
    assertEquals(expected, isMapped(Metadata.NONE.withIcc(profile)));
  }

  @ParameterizedTest
  @CsvSource({"1,false", "5,false", "8,true", "9,true", "13,false", "16,false", "18,false"})
  void onlyCodePointsFarFromSrgbAreMapped(int transfer, boolean expected) {
    assertEquals(expected, isMapped(Metadata.NONE.withCicp(new Metadata.Cicp(1, transfer))));
  }

  @ParameterizedTest
  @CsvSource({"100000,true", "70000,true", "55556,false", "45455,false", "25000,true"})
  void onlyGammasFarFromSrgbAreMapped(int exponent, boolean expected) {
    assertEquals(
        expected, isMapped(Metadata.NONE.withGamma(new Metadata.Gamma(exponent, List.of()))));
  }

  @ParameterizedTest
  @CsvSource({"0,0.25", "1,0.140625", "2,0.640625", "3,0.25", "4,0.375"})
  void parametricCurveIsEvaluated(short type, double expected) {
    ByteBuffer tag = startTag("para").putShort(type).putShort((short) 0);
    for (double parameter : new double[] {2, 0.5, 0.125, 0.5, 0.75, 0.25, 0.125}) {
      tag.putInt((int) (65536 * parameter));
    }
    assertEquals(expected, evaluateMidpoint(createProfile("GRAYXYZ ", "kTRC", tag)), 1e-9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mft1", "mft2", "mAB "})
  void lookupTableIsEvaluated(String type) {
    assertEquals(0.184, evaluateMidpoint(createLutProfile(type)), 0.002);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mft2", "mAB "})
  void truncatedProfileIsNotMapped(String type) {
    byte[] profile = createLutProfile(type);
    for (int length = 0; length < TAG_OFFSET + 100; length++) {
      Metadata metadata = Metadata.NONE.withIcc(Arrays.copyOf(profile, length));
      assertNull(new MappedEncoder(TestPictures.createRgb(1, 1), metadata).getMapping());
    }
  }

  @Test
  void hdrCodePointsOverrideTheProfile() {
    byte[] linear = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
    assertNull(
        TransferFunctions.resolveFunction(
            Metadata.NONE.withIcc(linear).withCicp(new Metadata.Cicp(9, 16))));
  }

  /** Returns an RGB profile whose L* is proportional to green. */
  private static byte[] createLutProfile(String type) {
    ByteBuffer tag = startTag(type).put(new byte[] {3, 3, 2, 0});
    int entrySize = type.equals("mft1") ? 1 : 2;
    if (type.equals("mAB ")) {
      tag.putInt(32).putInt(0).putInt(0).putInt(68).putInt(32);
      for (int i = 0; i < 3; i++) {
        tag.put("curv".getBytes(US_ASCII)).putLong(0);
      }
      tag.put(Arrays.copyOf(new byte[] {2, 2, 2}, 16)).put(new byte[] {2, 0, 0, 0});
    } else {
      tag.put(new byte[36]);
      if (entrySize == 2) {
        tag.putShort((short) 2).putShort((short) 2);
      }
      putIdentityTables(tag, entrySize);
    }
    for (int node = 0; node < 8; node++) {
      byte[] entries = new byte[3 * entrySize];
      Arrays.fill(entries, 0, entrySize, (byte) ((node & 2) == 0 ? 0 : 255));
      tag.put(entries);
    }
    putIdentityTables(tag, entrySize);
    return createProfile("RGB Lab ", "A2B0", tag);
  }

  private static void putIdentityTables(ByteBuffer tag, int entrySize) {
    for (int i = 0; i < (entrySize == 1 ? 3 * 256 : 3); i++) {
      tag.put(entrySize == 1 ? new byte[] {(byte) i} : new byte[] {0, 0, -1, -1});
    }
  }

  private static ByteBuffer startTag(String type) {
    return ByteBuffer.allocate(2000).put(type.getBytes(US_ASCII)).putInt(0);
  }

  private static byte[] createProfile(String colorSpaces, String tagName, ByteBuffer tag) {
    ByteBuffer profile = ByteBuffer.allocate(TAG_OFFSET + tag.position());
    profile.position(16).put(colorSpaces.getBytes(US_ASCII)).position(128).putInt(1);
    profile.put(tagName.getBytes(US_ASCII)).putInt(TAG_OFFSET).putInt(tag.position());
    return profile.put(tag.flip()).array();
  }

  private static double evaluateMidpoint(byte[] profile) {
    return TransferFunctions.resolveFunction(Metadata.NONE.withIcc(profile)).applyAsDouble(0.5);
  }

  private static boolean isMapped(Metadata metadata) {
    Picture image = TestPictures.createRgb(1, 1);
    return new MappingSelector(image, TransferFunctions.resolveFunction(metadata))
        .hasTransferFunction();
  }
}
