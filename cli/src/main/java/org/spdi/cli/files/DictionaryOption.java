package org.spdi.cli.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.FileException;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.Dictionary;
import picocli.CommandLine.Option;

/** The {@code --dictionary} option. */
public final class DictionaryOption {
  @Option(
      names = "--dictionary",
      paramLabel = "FILE",
      description = "A dictionary from 'spdi train'. Files written with it need it to be read.")
  private @Nullable Path file;

  private @Nullable Dictionary loaded;

  /** Reads a dictionary file. */
  public static Dictionary readDictionary(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Dictionary.read(in);
    } catch (IOException e) {
      throw FileException.of(file, e);
    }
  }

  /** Returns the dictionary, or null if the option is not set. */
  public synchronized @Nullable Dictionary getDictionary() throws IOException {
    if (file != null && loaded == null) {
      loaded = readDictionary(file);
    }
    return loaded;
  }

  /** Returns the default decoder options, with the dictionary. */
  public DecodeOptions createDecodeOptions() throws IOException {
    return new DecodeOptions().dictionary(getDictionary());
  }
}
