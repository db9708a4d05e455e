package org.spdi.codec;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.dictionary.DictionaryFile;
import org.spdi.codec.internal.dictionary.UserDictionary;
import org.spdi.codec.picture.Limits;

/**
 * A user's dictionary: a transform model, an atoms model or both. It is immutable, and may be
 * shared between threads. An image that needs it records its {@link #name}. A decoder looks for it
 * in its options, then in the image, and then on the class path as {@code
 * META-INF/spdi/NAME.spdict}.
 */
public final class Dictionary {
  /** The suffix of a dictionary file, without the dot. */
  public static final String SUFFIX = "spdict";

  private final UserDictionary parsed;

  private Dictionary(UserDictionary parsed) {
    this.parsed = parsed;
  }

  /** Creates a dictionary from the bytes of one or both layers' parsed.getModelBytes(). */
  public static Dictionary of(byte @Nullable [] transformPart, byte @Nullable [] atomsPart)
      throws IOException {
    return new Dictionary(
        new UserDictionary(new DictionaryFile(transformPart, atomsPart).toBytes()));
  }

  /** Reads a dictionary file to its end, and leaves the stream open. */
  public static Dictionary read(InputStream in) throws IOException {
    try {
      return new Dictionary(UserDictionary.readFrom(in));
    } catch (OutOfMemoryError e) {
      throw Limits.convertOutOfMemory("reading the dictionary", e);
    }
  }

  /** Returns the name: 16 hexadecimal digits of a hash of the contents. */
  public String name() {
    return parsed.getName();
  }

  /** Returns the bytes of the transform model, or null without one. */
  public byte @Nullable [] transformPart() {
    byte[] part = parsed.getModelBytes().transform();
    return part == null ? null : part.clone();
  }

  /** Returns the bytes of the atom model, or null without one. */
  public byte @Nullable [] atomsPart() {
    byte[] part = parsed.getModelBytes().atoms();
    return part == null ? null : part.clone();
  }

  /** Returns the bytes of the dictionary file. */
  public byte[] toBytes() {
    return parsed.toBytes();
  }

  /** Returns the internal form of {@code dictionary}, or null for null. */
  static @Nullable UserDictionary toUserDictionary(@Nullable Dictionary dictionary) {
    return dictionary == null ? null : dictionary.parsed;
  }
}
