package org.spdi.conformance.fuzz;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.Dictionary;
import org.spdi.codec.SpdiDecoder;
import org.spdi.conformance.vectors.Vectors;

/**
 * The Jazzer target for dictionaries: any input must be rejected with an {@link IOException}, or
 * decode images to valid samples. An input that starts with the dictionary signature is a complete
 * file. Any other is a list of edits to a vector's dictionary, because a transform model is too
 * long for effective mutation.
 */
public final class DictionaryFuzzer {
  private static final int EDIT_BYTES = 5;

  /** An image, and the name and bytes of the dictionary that it needs. */
  @SuppressWarnings("ArrayRecordComponent")
  private record DictionaryFixture(byte[] image, String name, byte[] dictionary) {}

  private static final List<DictionaryFixture> FIXTURES = loadFixtures();

  private DictionaryFuzzer() {}

  /** Reads a dictionary, and decodes images whose dictionary name is patched to match it. */
  public static void fuzzerTestOneInput(byte[] data) {
    readDictionary(data);
  }

  /** Returns whether the dictionary was accepted. */
  static boolean readDictionary(byte[] data) {
    if (data.length == 0) {
      return false;
    }
    boolean isCompleteFile = data[0] == (byte) 0x9d;
    DictionaryFixture selected = FIXTURES.get((data[0] & 0xff) % FIXTURES.size());
    Dictionary dictionary;
    try {
      byte[] file =
          ChecksumRepair.repairDictionary(
              isCompleteFile ? data : applyEdits(selected.dictionary, data));
      dictionary = Dictionary.read(new ByteArrayInputStream(file));
    } catch (IOException rejected) {
      return false;
    }
    HexFormat hex = HexFormat.of();
    for (DictionaryFixture fixture : isCompleteFile ? FIXTURES : List.of(selected)) {
      byte[] image =
          hex.parseHex(hex.formatHex(fixture.image).replace(fixture.name, dictionary.name()));
      ImageFuzzer.readImage(
          ChecksumRepair.repairImage(image),
          new DecodeOptions().threads(1).dictionary(dictionary),
          false);
    }
    return true;
  }

  /** Each edit is a 3-byte offset, a value and a run length code. */
  private static byte[] applyEdits(byte[] original, byte[] edits) {
    byte[] file = original.clone();
    ByteBuffer in = ByteBuffer.wrap(edits).position(1);
    while (in.remaining() >= EDIT_BYTES) {
      int edit = in.getInt();
      int offset = (edit >>> 8) % file.length;
      int runLength = 1 << Math.max(0, (in.get() & 15) - 5);
      Arrays.fill(file, offset, Math.min(offset + runLength, file.length), (byte) edit);
    }
    return file;
  }

  private static List<DictionaryFixture> loadFixtures() {
    try {
      List<DictionaryFixture> fixtures = new ArrayList<>();
      for (Path path : Vectors.listFiles("valid")) {
        if (path.getFileName().toString().startsWith("user-")) {
          byte[] image = Files.readAllBytes(path);
          String name = SpdiDecoder.open(image).info().dictionary();
          fixtures.add(
              new DictionaryFixture(
                  image, name, Files.readAllBytes(Vectors.getDictionaryPath(name))));
        }
      }
      return fixtures;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
