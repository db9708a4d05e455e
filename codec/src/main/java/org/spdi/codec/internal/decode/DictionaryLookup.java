package org.spdi.codec.internal.decode;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.SectionEntry;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.dictionary.UserDictionary;
import org.spdi.codec.picture.DictionaryException;
import org.spdi.codec.picture.Limits;

/** Finds the user's dictionary that an image names. Only its hash decides, never its file name. */
final class DictionaryLookup {
  /** Avoids parsing a class-path dictionary again for each image of a collection. */
  private static volatile SoftReference<@Nullable UserDictionary> cachedDictionary =
      new SoftReference<>(null);

  private DictionaryLookup() {}

  /** Returns the dictionary with this hash: {@code offered}, the embedded one, or a resource. */
  static UserDictionary findDictionary(
      long hash, @Nullable UserDictionary offered, ContainerReader image) throws IOException {
    if (offered != null && offered.getHash() == hash) {
      return offered;
    }
    String messagePrefix = "the image needs dictionary " + UserDictionary.formatName(hash);
    SectionEntry embedded = image.findSection(SectionType.DICTIONARY);
    if (embedded != null) {
      UserDictionary found =
          new UserDictionary(image.readOnlyChunk(embedded, Limits.MAX_DICTIONARY_BYTES));
      if (found.getHash() != hash) {
        throw new DictionaryException(messagePrefix + ", but holds dictionary " + found.getName());
      }
      return found;
    }
    String resource = "META-INF/spdi/" + UserDictionary.formatName(hash) + ".spdict";
    try (InputStream in = openResource(resource)) {
      if (in == null) {
        throw new DictionaryException(
            messagePrefix
                + (offered == null ? ", which was not given" : ", not " + offered.getName())
                + ", and the class path has no "
                + resource);
      }
      UserDictionary found = cachedDictionary.get();
      if (found == null || found.getHash() != hash) {
        found = UserDictionary.readFrom(in);
        cachedDictionary = new SoftReference<>(found);
      }
      if (found.getHash() != hash) {
        throw new DictionaryException(
            messagePrefix + ", but " + resource + " holds " + found.getName());
      }
      return found;
    }
  }

  private static @Nullable InputStream openResource(String resource) {
    ClassLoader application = Thread.currentThread().getContextClassLoader();
    InputStream in = application == null ? null : application.getResourceAsStream(resource);
    return in != null ? in : UserDictionary.class.getClassLoader().getResourceAsStream(resource);
  }
}
