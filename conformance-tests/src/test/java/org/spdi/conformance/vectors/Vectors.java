package org.spdi.conformance.vectors;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.Dictionary;
import org.spdi.codec.ImageInfo;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

/** Finds the conformance vectors, and describes what they decode to as {@code valid.txt} does. */
public final class Vectors {
  /** The vector directory: property {@code spdi.vectors}, or relative to the module directory. */
  public static final Path DIRECTORY = Path.of(System.getProperty("spdi.vectors", "vectors"));

  private Vectors() {}

  /**
   * Prints the lines of every valid vector. The optional argument is the number of warm-up rounds,
   * so that the lines come from compiled code.
   */
  public static void main(String[] arguments) throws IOException {
    for (int round = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 0;
        round >= 0;
        round--) {
      for (Path file : listFiles("valid")) {
        List<String> lines = describeFile(file);
        if (round == 0) {
          lines.forEach(System.out::println);
        }
      }
    }
  }

  /** Returns the files in "valid", "invalid" or "dictionaries", sorted by name. */
  public static List<Path> listFiles(String directory) throws IOException {
    try (Stream<Path> files = Files.list(DIRECTORY.resolve(directory))) {
      return files.sorted().toList();
    }
  }

  /** Returns the path of the user dictionary called {@code name}. */
  public static Path getDictionaryPath(String name) {
    return DIRECTORY.resolve("dictionaries/" + name + "." + Dictionary.SUFFIX);
  }

  static List<String> readManifest(String manifest) throws IOException {
    return Files.readAllLines(DIRECTORY.resolve(manifest));
  }

  static List<String> filterLines(Path file, List<String> lines) {
    return lines.stream().filter(line -> line.startsWith(file.getFileName() + " ")).toList();
  }

  /**
   * Opens the image at offset {@code start}, with its user dictionary if the vectors include it.
   */
  public static SpdiDecoder openImage(byte[] file, long start) throws IOException {
    DecodeOptions options = new DecodeOptions();
    SpdiDecoder decoder = SpdiDecoder.open(ByteSource.of(file), start, options);
    Path dictionary = getDictionaryPath(decoder.info().dictionary());
    if (Files.exists(dictionary)) {
      try (InputStream in = Files.newInputStream(dictionary)) {
        options.dictionary(Dictionary.read(in));
      }
    }
    return decoder;
  }

  /** Returns a line for each image of a file, and for each preview. */
  static List<String> describeFile(Path path) throws IOException {
    byte[] file = Files.readAllBytes(path);
    List<String> lines = new ArrayList<>();
    ImageInfo info = null;
    for (long start = 0, index = 0;
        info == null || info.followed();
        start += info.length(), index++) {
      SpdiDecoder decoder = openImage(file, start);
      info = decoder.info();
      decoder.metadata();
      String name = path.getFileName() + " " + index;
      lines.add(name + " " + describePicture(decoder.decode(), decoder.palette()));
      if (info.preview() != null) {
        lines.add(name + "-preview " + describePicture(decoder.decodePreview(), null));
      }
    }
    return lines;
  }

  private static String describePicture(Picture picture, Palette palette) {
    SampleLayout layout = picture.layout();
    int[] paletteEntries = palette == null ? new int[0] : palette.toArray();
    ByteBuffer bytes =
        ByteBuffer.allocate(
            Math.toIntExact(
                2L * layout.planes() * layout.bounds().pixels() + 4L * paletteEntries.length));
    for (int plane = 0; plane < layout.planes(); plane++) {
      for (int y = 0; y < layout.height(); y++) {
        for (int x = 0; x < layout.width(); x++) {
          bytes.putChar((char) picture.get(plane, x, y));
        }
      }
    }
    bytes.asIntBuffer().put(paletteEntries);
    String planes =
        layout.colours().name().toLowerCase(Locale.ROOT) + (layout.alpha() ? "+alpha" : "");
    return String.join(
        " ",
        layout.width() + "x" + layout.height(),
        planes,
        "" + layout.depth(),
        computeSha256(bytes.array()));
  }

  /** Returns a SHA-256 in hexadecimal. */
  public static String computeSha256(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
