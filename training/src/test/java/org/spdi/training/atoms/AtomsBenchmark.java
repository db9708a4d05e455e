package org.spdi.training.atoms;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Mode;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.SpdiEncoder;
import org.spdi.codec.internal.atoms.AtomsDecoder;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.search.AtomSearchConfig;
import org.spdi.codec.internal.atoms.search.AtomsEncoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.Tune;
import org.spdi.dictionaries.BundledParts;
import org.spdi.metrics.ImageRows;
import org.spdi.metrics.Psnr;
import org.spdi.training.TestImages;

/**
 * Prints the mean size, PSNR and warm, single-threaded CPU time of atoms at given budgets. Run it
 * with {@code cli/target/spdi.jar} and {@code training/target/test-classes} on the class path, and
 * give it an image or a directory, the efforts and the budgets in bytes: {@code thumbs 3,5
 * 150,600}. The efforts "tree" and "full" compare the two searches at effort 3, without the
 * container. All others measure whole files.
 */
public final class AtomsBenchmark {
  private static final double WARM_UP_SECONDS = 2;

  private final AtomsModel model;
  private final String effort;
  private final int maxBytes;

  private AtomsBenchmark(AtomsModel model, String effort, int maxBytes) {
    this.model = model;
    this.effort = effort;
    this.maxBytes = maxBytes;
  }

  public static void main(String[] arguments) throws IOException {
    Path input = Path.of(arguments[0]);
    List<Picture> pictures =
        Files.isDirectory(input)
            ? TestImages.readDirectory(input)
            : List.of(TestImages.readImage(input));
    AtomsModel model = AtomsModel.parse(BundledParts.read("atoms", 1));
    for (double start = getCpuSeconds(); getCpuSeconds() < start + WARM_UP_SECONDS; ) {
      new AtomsBenchmark(model, "3", 600).encodePicture(pictures.get(0));
    }
    for (String effort : arguments[1].split(",", -1)) {
      for (String maxBytes : arguments[2].split(",", -1)) {
        new AtomsBenchmark(model, effort, Integer.parseInt(maxBytes)).measurePictures(pictures);
      }
    }
  }

  private void measurePictures(List<Picture> pictures) throws IOException {
    double totalBytes = 0;
    double totalPsnr = 0;
    double encodeSeconds = 0;
    double decodeSeconds = 0;
    for (Picture picture : pictures) {
      double start = getCpuSeconds();
      byte[] file = encodePicture(picture);
      double encodeEnd = getCpuSeconds();
      Picture decoded = decodePicture(file, picture.layout());
      decodeSeconds += getCpuSeconds() - encodeEnd;
      encodeSeconds += encodeEnd - start;
      totalBytes += file.length;
      totalPsnr += computePsnr(picture, decoded);
    }
    int pictureCount = pictures.size();
    System.out.printf(
        Locale.ROOT,
        "effort %s, budget %d: %.1f bytes, %.3f dB, encode %.3f s, decode %.4f s%n",
        effort,
        maxBytes,
        totalBytes / pictureCount,
        totalPsnr / pictureCount,
        encodeSeconds / pictureCount,
        decodeSeconds / pictureCount);
  }

  private boolean isLayerOnly() {
    return effort.equals("tree") || effort.equals("full");
  }

  private byte[] encodePicture(Picture picture) throws IOException {
    if (isLayerOnly()) {
      AtomSearchConfig config =
          effort.equals("full") ? AtomSearchConfig.of(3).withFullSearch() : AtomSearchConfig.of(3);
      return new AtomsEncoder(model, picture, config).encode(maxBytes, Workers.SERIAL);
    }
    EncodeOptions options = new EncodeOptions().mode(Mode.ATOMS).tune(Tune.PSNR).threads(1);
    return SpdiEncoder.encode(picture, options.effort(Integer.parseInt(effort)).maxBytes(maxBytes))
        .toByteArray();
  }

  private Picture decodePicture(byte[] file, SampleLayout layout) throws IOException {
    return isLayerOnly()
        ? decodeLayer(model, file, layout)
        : SpdiDecoder.open(ByteSource.of(file), 0, new DecodeOptions().threads(1)).decode();
  }

  static Picture decodeLayer(AtomsModel model, byte[] stream, SampleLayout layout)
      throws IOException {
    AtomsDecoder decoder = new AtomsDecoder(model, layout, stream, true);
    Picture decoded = new Picture(layout);
    decoder.render(
        decoder.getPassCount() - 1,
        layout.width(),
        layout.height(),
        layout.bounds(),
        decoded,
        Workers.SERIAL);
    return decoded;
  }

  static double computePsnr(Picture original, Picture decoded) {
    return Psnr.compute(toRows(original), toRows(decoded)).decibels();
  }

  private static ImageRows toRows(Picture picture) {
    SampleLayout layout = picture.layout();
    return new ImageRows(
        layout.width(),
        layout.height(),
        layout.planes(),
        layout.depth(),
        (y, samples) -> picture.read(0, y, layout.width(), samples));
  }

  private static double getCpuSeconds() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
  }
}
