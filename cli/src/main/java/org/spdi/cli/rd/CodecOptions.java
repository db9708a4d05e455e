package org.spdi.cli.rd;

import static org.spdi.cli.console.Arguments.checkArgument;
import static org.spdi.cli.console.Arguments.isOptionSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.rd.codecs.Codec;
import org.spdi.cli.rd.codecs.Peers;
import org.spdi.cli.rd.codecs.SpdiCodec;
import org.spdi.codec.Dictionary;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Mode;
import org.spdi.codec.picture.Tune;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options of {@code rd} that choose the codecs. */
final class CodecOptions {
  @Option(
      names = "--mode",
      split = ",",
      paramLabel = "MODE",
      description = "SPDI's modes: auto (default), transform, atoms, lossless.")
  private List<Mode> modes = List.of(Mode.AUTO);

  @Option(
      names = "--tune",
      split = ",",
      paramLabel = "TUNE",
      description = "SPDI's tunes (default: visual,psnr).")
  private List<Tune> tunes = List.of(Tune.values());

  @Option(
      names = "--effort",
      split = ",",
      paramLabel = "1-5",
      description = "SPDI's efforts (default: 3).")
  private List<Integer> efforts = List.of(EncodeOptions.DEFAULT_EFFORT);

  @Option(
      names = "--quality",
      split = ",",
      paramLabel = "0-100",
      description = "SPDI's qualities (default: 3,10,25,50,70,85,93,97).")
  private List<Double> qualities = List.of(3.0, 10.0, 25.0, 50.0, 70.0, 85.0, 93.0, 97.0);

  @Option(
      names = "--max-bytes",
      split = ",",
      paramLabel = "N",
      description = "SPDI's byte budgets, in place of qualities.")
  private List<Long> budgets = List.of();

  @Option(
      names = "--peers",
      split = ",",
      paramLabel = "NAME",
      description =
          "all (default), none, or names such as jdk-jpeg, avif-s6-iq, avif-s0-psnr, jxl-e7,"
              + " jxl-lossless-e7, webp and jpeg2000.")
  private List<String> peers = List.of("all");

  /** Returns the codecs. With a user's dictionary, SPDI is measured both with it and without. */
  List<Codec> createCodecs(
      CommandSpec command, @Nullable Dictionary dictionary, Consumer<String> warnings)
      throws IOException {
    checkArgument(
        command,
        efforts.stream().allMatch(effort -> effort >= 1 && effort <= EncodeOptions.MAX_EFFORT),
        "--effort must be 1 to 5, got " + efforts);
    checkArgument(
        command,
        qualities.stream().allMatch(quality -> quality >= 0 && quality <= 100),
        "--quality must be 0 to 100, got " + qualities);
    checkArgument(
        command,
        budgets.stream().allMatch(budget -> budget > 0),
        "--max-bytes must be > 0, got " + budgets);
    checkArgument(
        command,
        budgets.isEmpty() || !isOptionSet(command, "--quality"),
        "give --quality or --max-bytes, not both");
    List<Codec> codecs = new ArrayList<>();
    for (Mode mode : modes) {
      for (Tune tune : tunes) {
        for (int effort : efforts) {
          for (Dictionary candidate : Arrays.asList(dictionary, null)) {
            codecs.add(createSpdiCodec(mode, tune, effort, candidate));
          }
        }
      }
    }
    for (String peer : peers) {
      if (peer.equals("all")) {
        codecs.addAll(Peers.listAvailable(warnings));
      } else if (!peer.equals("none")) {
        codecs.add(Peers.findByName(peer));
      }
    }
    Map<String, Codec> distinct = new LinkedHashMap<>();
    codecs.forEach(codec -> distinct.putIfAbsent(codec.name(), codec));
    return List.copyOf(distinct.values());
  }

  private Codec createSpdiCodec(Mode mode, Tune tune, int effort, @Nullable Dictionary dictionary) {
    if (mode == Mode.LOSSLESS) {
      return new SpdiCodec(mode, tune, effort, null, List.of(100.0), false);
    }
    List<Double> settings =
        budgets.isEmpty() ? qualities : budgets.stream().map(Long::doubleValue).toList();
    return new SpdiCodec(mode, tune, effort, dictionary, settings, !budgets.isEmpty());
  }
}
