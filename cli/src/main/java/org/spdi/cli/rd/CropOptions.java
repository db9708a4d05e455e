package org.spdi.cli.rd;

import static org.spdi.cli.console.Arguments.checkArgument;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.spdi.cli.console.NumberFormats;
import org.spdi.cli.figures.FigureLayout;
import org.spdi.cli.figures.FigureLayout.Panel;
import org.spdi.cli.files.Input;
import org.spdi.cli.rd.codecs.Codec;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.work.Progress;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/**
 * Draws the same region from each codec at equal file size, and holds the options that select it.
 */
final class CropOptions {
  private static final Pattern POSITION_PATTERN = Pattern.compile("(.+):(\\d{1,7}),(\\d{1,7})");
  private static final int DEFAULT_IMAGE_COUNT = 2;

  @Option(
      names = "--crop",
      paramLabel = "IMAGE[:X,Y]",
      hideParamSyntax = true,
      description =
          "An image to show crops of, by its name without the suffix, and their top left corner;"
              + " or none. Repeatable (default: the most detailed part of the first two).")
  private List<String> requestedCrops = List.of();

  @Option(
      names = "--crop-bpp",
      split = ",",
      paramLabel = "BPP",
      description = "Bits per pixel of the files that are cropped (default: 0.3).")
  private List<Double> rates = List.of(0.3);

  @Option(
      names = "--crop-size",
      paramLabel = "N",
      description = "Pixels on a crop's side; they are shown doubled (default: ${DEFAULT-VALUE}).")
  private int side = 128;

  void checkOptions(CommandSpec command, Map<String, Input> images) {
    checkArgument(command, side >= 1 && side <= 4096, "--crop-size must be 1 to 4096, got " + side);
    checkArgument(
        command,
        rates.stream().allMatch(rate -> rate > 0 && rate < 100),
        "--crop-bpp must be > 0 and < 100, got " + rates);
    for (String crop : listCrops(images)) {
      checkArgument(
          command,
          images.containsKey(getImageName(crop)),
          "--crop: no image is called '" + getImageName(crop) + "'");
    }
  }

  /** Returns rows of panels: the original, and then each lossy codec's. */
  List<List<Panel>> drawPanels(
      Map<String, Input> images,
      DecodeOptions decodeOptions,
      List<Codec> allCodecs,
      int threadCount,
      Progress progress)
      throws IOException {
    List<Codec> codecs = allCodecs.stream().filter(codec -> codec.settings().size() > 1).toList();
    List<List<Panel>> rows = new ArrayList<>();
    for (String crop : codecs.isEmpty() ? List.<String>of() : listCrops(images)) {
      String name = getImageName(crop);
      Input image = images.get(name);
      if (image == null) {
        continue;
      }
      Picture picture = image.readDisplayImage(decodeOptions);
      Region region = selectRegion(crop, picture);
      for (double bpp : rates) {
        long bytes = Math.max(1, Math.round(bpp * picture.layout().bounds().pixels() / 8));
        Panel[] row = new Panel[codecs.size() + 1];
        row[0] = new Panel(name + ", original", enlargeRegion(picture, region));
        new Workers(threadCount, Progress.NONE)
            .runJobs(
                codecs.size(),
                () -> job -> row[job + 1] = createPanel(codecs.get(job), picture, bytes, region));
        rows.add(List.of(row));
        progress.advanced(rows.size() / (float) (listCrops(images).size() * rates.size()));
      }
    }
    return rows;
  }

  private static Panel createPanel(Codec codec, Picture picture, long bytes, Region region) {
    try {
      Codec.RoundTrip roundTrip = codec.runAtSize(picture, bytes);
      return new Panel(
          codec.name() + ", " + NumberFormats.formatCount(roundTrip.bytes(), "byte"),
          enlargeRegion(roundTrip.decoded(), region));
    } catch (IOException | RuntimeException e) {
      return new Panel(codec.name() + " failed", FigureLayout.createWhiteImage(1, 1));
    }
  }

  private List<String> listCrops(Map<String, Input> images) {
    return requestedCrops.isEmpty()
        ? images.keySet().stream().limit(DEFAULT_IMAGE_COUNT).toList()
        : requestedCrops.stream().filter(crop -> !crop.equals("none")).toList();
  }

  private String getImageName(String crop) {
    Matcher matcher = POSITION_PATTERN.matcher(crop);
    return !requestedCrops.isEmpty() && matcher.matches() ? matcher.group(1) : crop;
  }

  private Region selectRegion(String crop, Picture picture) {
    int width = Math.min(side, picture.layout().width());
    int height = Math.min(side, picture.layout().height());
    int right = picture.layout().width() - width;
    int bottom = picture.layout().height() - height;
    Matcher matcher = POSITION_PATTERN.matcher(crop);
    if (!requestedCrops.isEmpty() && matcher.matches()) {
      int x = Math.min(right, Integer.parseInt(matcher.group(2)));
      return new Region(x, Math.min(bottom, Integer.parseInt(matcher.group(3))), width, height);
    }
    Region best = new Region(0, 0, width, height);
    long maxActivity = 0;
    for (int y = 0; y <= bottom; y += (height + 1) / 2) {
      for (int x = 0; x <= right; x += (width + 1) / 2) {
        Region window = new Region(x, y, width, height);
        long activity = measureActivity(picture, window);
        best = activity > maxActivity ? window : best;
        maxActivity = Math.max(maxActivity, activity);
      }
    }
    return best;
  }

  private static long measureActivity(Picture picture, Region window) {
    int plane = picture.layout().planes() / 2;
    long sum = 0;
    for (int y = window.y() + 1; y < window.bottom(); y++) {
      for (int x = window.x() + 1; x < window.right(); x++) {
        sum += Math.abs(picture.get(plane, x, y) - picture.get(plane, x - 1, y - 1));
      }
    }
    return sum;
  }

  private static BufferedImage enlargeRegion(SampleSource source, Region region) {
    return FigureLayout.renderEnlarged(Picture.copyOf(source, region), 2);
  }
}
