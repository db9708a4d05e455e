package org.spdi.codec.internal.dictionary;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.container.LayerType;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.picture.DictionaryException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;

/** A parsed dictionary file of a user. It is immutable. */
public final class UserDictionary {
  private static final int READ_BLOCK_BYTES = 1 << 20;

  /** A byte of a model is kept, and may also become a float. */
  private static final int HEAP_BYTES_PER_BYTE = 5;

  private final byte[] file;
  private final long hash;
  private final DictionaryFile modelBytes;
  private final @Nullable TransformModel transformModel;
  private final @Nullable AtomsModel atomsModel;

  /** Parses {@code file}, and keeps the array. */
  public UserDictionary(byte[] file) throws FormatException {
    this.file = file;
    Limits.checkHeap((long) HEAP_BYTES_PER_BYTE * file.length, "the dictionary");
    modelBytes = DictionaryFile.parse(file);
    byte[] transformBytes = modelBytes.transform();
    byte[] atomsBytes = modelBytes.atoms();
    if (transformBytes == null && atomsBytes == null) {
      throw new DictionaryException(
          "the dictionary has neither a transform model nor an atoms model");
    }
    transformModel = transformBytes == null ? null : TransformModel.parse(transformBytes);
    atomsModel = atomsBytes == null ? null : AtomsModel.parse(atomsBytes);
    hash = DictionaryFile.computeHash(file);
  }

  /** Reads a dictionary file to the end of {@code input}, and leaves the stream open. */
  public static UserDictionary readFrom(InputStream input) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    byte[] block;
    do {
      block = input.readNBytes(READ_BLOCK_BYTES);
      long length = (long) file.size() + block.length;
      Limits.checkLimit(length, Limits.MAX_DICTIONARY_BYTES, "bytes of dictionary");
      Limits.checkHeap(3 * length, "the dictionary");
      file.writeBytes(block);
    } while (block.length == READ_BLOCK_BYTES);
    return new UserDictionary(file.toByteArray());
  }

  /** Returns the name of the dictionary with {@code hash}: 16 hexadecimal digits. */
  public static String formatName(long hash) {
    return HexFormat.of().toHexDigits(hash);
  }

  public String getName() {
    return formatName(hash);
  }

  public long getHash() {
    return hash;
  }

  /** Returns the serialized models, which the caller must not modify. */
  public DictionaryFile getModelBytes() {
    return modelBytes;
  }

  /** Returns a copy of the file. */
  public byte[] toBytes() {
    return file.clone();
  }

  public boolean hasModel(LayerType layer) {
    return layer == LayerType.TRANSFORM ? transformModel != null : atomsModel != null;
  }

  public TransformModel getTransformModel() throws FormatException {
    if (transformModel == null) {
      throw new DictionaryException("dictionary " + getName() + " has no transform model");
    }
    return transformModel;
  }

  public AtomsModel getAtomsModel() throws FormatException {
    if (atomsModel == null) {
      throw new DictionaryException("dictionary " + getName() + " has no atoms model");
    }
    return atomsModel;
  }
}
