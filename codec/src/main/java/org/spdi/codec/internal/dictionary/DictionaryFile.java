package org.spdi.codec.internal.dictionary;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.bitstream.Checksums;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.picture.DictionaryException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;

/** The models of a user's dictionary file, as bytes that each layer parses for itself. */
@SuppressWarnings("ArrayRecordComponent")
public record DictionaryFile(byte @Nullable [] transform, byte @Nullable [] atoms) {
  private static final int SIGNATURE = 0x9d444943;
  private static final int VERSION = 1;
  private static final int TRANSFORM = 0;
  private static final int ATOMS = 1;

  /** Parses a file. Models of layers that this release does not know are skipped. */
  public static DictionaryFile parse(byte[] file) throws FormatException {
    int checkedLength = file.length - Checksums.CHECKSUM_BYTES;
    if (checkedLength < Integer.BYTES || ByteBuffer.wrap(file).getInt() != SIGNATURE) {
      throw new DictionaryException("this is not an SPDI dictionary: the signature is wrong");
    }
    Limits.checkLimit(file.length, Limits.MAX_DICTIONARY_BYTES, "bytes of dictionary");
    byte[] body = Arrays.copyOf(file, checkedLength);
    FieldReader reader = new FieldReader(body, "the dictionary");
    reader.readFixed(Integer.BYTES);
    int version = reader.readUnsignedByte();
    if (version != VERSION) {
      throw FormatException.ofUnknownVersion("the dictionary", version, VERSION);
    }
    if (!Arrays.equals(
        Checksums.computeCrc32c(body),
        0,
        Checksums.CHECKSUM_BYTES,
        file,
        checkedLength,
        file.length)) {
      throw new DictionaryException(
          "the dictionary is truncated or damaged: its checksum is wrong");
    }
    byte[] transform = null;
    byte[] atoms = null;
    for (int previousLayer = -1; reader.getRemaining() > 0; ) {
      int layer = reader.readVarint();
      if (layer <= previousLayer) {
        throw new DictionaryException("the dictionary's parts are repeated or out of order");
      }
      previousLayer = layer;
      byte[] model = reader.readLengthPrefixed();
      if (layer == TRANSFORM) {
        transform = model;
      } else if (layer == ATOMS) {
        atoms = model;
      }
    }
    return new DictionaryFile(transform, atoms);
  }

  /** Returns the first 64 bits of a file's SHA-256, by which images name it. */
  public static long computeHash(byte[] file) {
    try {
      return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(file)).getLong();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }

  /** Returns the file that holds these models. */
  public byte[] toBytes() {
    FieldWriter writer =
        new FieldWriter().writeFixed(Integer.BYTES, SIGNATURE).writeFixed(1, VERSION);
    if (transform != null) {
      writer.writeVarint(TRANSFORM).writeLengthPrefixed(transform);
    }
    if (atoms != null) {
      writer.writeVarint(ATOMS).writeLengthPrefixed(atoms);
    }
    return writer.writeBytes(Checksums.computeCrc32c(writer.toBytes())).toBytes();
  }
}
