package org.spdi.codec.internal.jpeg.lz;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class MarkerDictionaryTest {
  @Test
  void hasTheHashInTheSpecification() throws NoSuchAlgorithmException {
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(MarkerDictionary.getBytes());
    assertEquals(
        "03771dfdce2b0bb87d399a29e5a41026f7d67b45d9f49bb2e42e5bdb3c9e7f27",
        HexFormat.of().formatHex(hash));
  }
}
