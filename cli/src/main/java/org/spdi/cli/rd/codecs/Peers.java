package org.spdi.cli.rd.codecs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.files.ProcessRunner;
import org.spdi.cli.rd.codecs.Codec.SettingRange;

/** The other codecs that SPDI is measured against. */
public final class Peers {
  private static final List<String> DEFAULT_PROGRAMS =
      List.of("avif-s6-psnr", "avif-s6-iq", "jxl-e7", "webp", "jpeg2000");
  private static final Pattern AVIF = Pattern.compile("avif-s(\\d|10)-(psnr|ssim|iq)");
  private static final Pattern JXL = Pattern.compile("jxl-(lossless-)?e([1-9]|10)");

  private Peers() {}

  /** Returns every ImageIO writer, and the default settings of the programs on the PATH. */
  public static List<Codec> listAvailable(Consumer<String> warnings) throws IOException {
    List<Codec> peers = new ArrayList<>(ImageIoCodec.listInstalled());
    // These write the same bytes as the JDK's, or no compressed ones, and can be asked for by name.
    peers.removeIf(peer -> peer.name().startsWith("twelvemonkeys-"));
    List<String> missingPrograms = new ArrayList<>();
    for (String name : DEFAULT_PROGRAMS) {
      ProgramCodec peer = createProgramCodec(name);
      if (peer != null && listMissingPrograms(peer).isEmpty()) {
        peers.add(peer);
      } else if (peer != null) {
        missingPrograms.addAll(listMissingPrograms(peer));
      }
    }
    if (!missingPrograms.isEmpty()) {
      warnings.accept(
          "not on the PATH, so skipped: "
              + missingPrograms.stream().distinct().collect(Collectors.joining(", ")));
    }
    return peers;
  }

  /** Returns the peer with a name, or throws an error that lists the valid names. */
  public static Codec findByName(String name) throws IOException {
    ProgramCodec program = createProgramCodec(name);
    if (program != null && !listMissingPrograms(program).isEmpty()) {
      throw new IOException(
          name + " needs " + String.join(" and ", listMissingPrograms(program)) + " on the PATH");
    } else if (program != null) {
      return program;
    }
    List<String> names = new ArrayList<>();
    for (Codec peer : ImageIoCodec.listInstalled()) {
      if (peer.name().equals(name)) {
        return peer;
      }
      names.add(peer.name());
    }
    throw new IOException(
        "no peer is called '"
            + name
            + "'; there are avif-sN-psnr, avif-sN-ssim, avif-sN-iq, jxl-eN, jxl-lossless-eN, webp,"
            + " webp-lossless, jpeg2000, "
            + String.join(", ", names));
  }

  private static @Nullable ProgramCodec createProgramCodec(String name) {
    Matcher avif = AVIF.matcher(name);
    Matcher jxl = JXL.matcher(name);
    if (avif.matches()) {
      boolean slowest = avif.group(1).equals("0");
      return new ProgramCodec(
          name,
          "avifenc -j 1 -c aom -y 444 -d "
              + (slowest ? 10 : 8)
              + (" -s " + avif.group(1) + " -q SETTING -a tune=" + avif.group(2))
              + " --tilerowslog2 0 --tilecolslog2 0 in.png file.avif",
          "avifdec -j 1 -d 8 --png-compress 0 file.avif out.png",
          listSettings(10, 20, 30, 42, 54, 66, 78, 88),
          new SettingRange(0, 99, 1),
          true);
    } else if (jxl.matches()) {
      return new ProgramCodec(
          name,
          "cjxl --num_threads=0 -e " + jxl.group(2) + " -d SETTING in.pnm file.jxl",
          "djxl --num_threads=0 file.jxl out.pnm",
          jxl.group(1) == null ? listSettings(20, 13, 8, 5, 3.2, 2, 1.3, 0.8) : listSettings(0),
          new SettingRange(25, 0.1, 0.02),
          true);
    } else if (name.equals("webp") || name.equals("webp-lossless")) {
      boolean lossy = name.equals("webp");
      return new ProgramCodec(
          name,
          "cwebp " + (lossy ? "-m 6 -q" : "-z") + " SETTING in.pnm -o file.webp",
          "dwebp file.webp -ppm -o out.ppm",
          lossy ? listSettings(0, 5, 20, 45, 70, 82, 90, 95) : listSettings(9),
          new SettingRange(0, 100, 0.5),
          true);
    } else if (name.equals("jpeg2000")) {
      return new ProgramCodec(
          name,
          "opj_compress -I -r SETTING -i in.pnm -o file.jp2",
          "opj_decompress -i file.jp2 -o out.pnm",
          listSettings(200, 120, 72, 44, 27, 17, 12, 8),
          new SettingRange(1000, 2, 0.1),
          true);
    }
    return null;
  }

  private static List<String> listMissingPrograms(ProgramCodec peer) {
    return peer.listPrograms().stream()
        .filter(program -> !ProcessRunner.isOnPath(program))
        .toList();
  }

  private static List<Double> listSettings(double... values) {
    return Arrays.stream(values).boxed().toList();
  }
}
