package org.spdi.cli.inspect;

import static org.spdi.cli.console.Arguments.checkArgument;
import static org.spdi.cli.console.NumberFormats.formatFixed;
import static org.spdi.cli.metrics.MetricInputs.asRows;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.FileException;
import org.spdi.cli.console.Table;
import org.spdi.cli.files.DictionaryOption;
import org.spdi.cli.files.Input;
import org.spdi.cli.metrics.Metric;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSource;
import org.spdi.convert.internal.format.Document;
import org.spdi.convert.internal.page.MeasurementScale;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;
import org.spdi.convert.internal.page.Profiles;
import org.spdi.metrics.MsSsim;
import org.spdi.metrics.Psnr;
import org.spdi.metrics.Ssimulacra2;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code spdi compare}. */
@Command(
    name = "compare",
    header = "Measures the distortion between two images.",
    customSynopsis = "spdi compare [OPTIONS] ORIGINAL OTHER",
    description = {
      "Prints PSNR, MS-SSIM, SSIMULACRA 2 and the largest difference."
          + " Transparent images are composited over white and over black, and the worse"
          + " score counts.%n"
    },
    footer = "%nExample:%n  spdi compare photo.png photo.spdi")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class CompareCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "ORIGINAL",
      description = "In any format that convert reads.")
  private Path original;

  @Parameters(index = "1", paramLabel = "OTHER", description = "An image of the same size.")
  private Path other;

  @Option(
      names = "--page",
      paramLabel = "N",
      description = "The page or frame, where a file has several.")
  private @Nullable Integer page;

  @Option(
      names = "--json",
      description = "Print JSON, where a score that is infinite or unknown is null.")
  private boolean json;

  @Mixin private DictionaryOption dictionary;

  private double psnr = Double.POSITIVE_INFINITY;
  private double msSsim = 1;
  private double ssimulacra = 100;
  private int maxError;
  private @Nullable MeasurementScale scale;
  private int maxOutlierError = -1;

  // False if the color spaces differ and one is HDR, which has no conversion to sRGB.
  private boolean sameColorSpace;
  private boolean isWideGamut;

  @Override
  public Integer call() throws IOException {
    checkArgument(spec, page == null || page >= 1, "--page must be >= 1, got " + page);
    Page a = readPage(original);
    Page b = readPage(other);
    if (!a.layout().bounds().equals(b.layout().bounds())) {
      throw new FileException(
          other, "is " + formatSize(b) + ", but " + original + " is " + formatSize(a));
    }
    // Samples in the same color space are compared as they are, so that none is clipped.
    if (!Profiles.isSameColorSpace(a, b)
        || a.layout().colours() == Colours.CMYK
        || b.layout().colours() == Colours.CMYK) {
      isWideGamut = Profiles.exceedsSrgb(a) || Profiles.exceedsSrgb(b);
      a = isWideGamut ? Profiles.toWideGamut(a) : Profiles.toSrgb(a);
      b = isWideGamut ? Profiles.toWideGamut(b) : Profiles.toSrgb(b);
    }
    sameColorSpace = Profiles.isSameColorSpace(a, b);
    int depth = Math.max(8, Math.max(a.layout().depth(), b.layout().depth()));
    a = PixelConversions.rescaleDepth(a, depth);
    b = PixelConversions.rescaleDepth(b, depth);
    if (a.layout().colours() != b.layout().colours()) {
      a = PixelConversions.convertToRgb(a);
      b = PixelConversions.convertToRgb(b);
    }
    scale = MeasurementScale.of(a);
    if (scale != null) {
      maxOutlierError = scale.measureOutlierError(a.samples(), b.samples());
    }
    boolean transparent = PixelConversions.isTransparent(a) || PixelConversions.isTransparent(b);
    for (int background : transparent ? List.of(0xffffff, 0) : List.of(0)) {
      measureOverBackground(a, b, background);
    }
    if (json) {
      printJson(depth);
    } else {
      printText(depth);
    }
    return 0;
  }

  private Page readPage(Path file) throws IOException {
    Input input = Input.of(file);
    try {
      Document document =
          input.openDocument(input.content().readBytes(), dictionary.createDecodeOptions());
      if (document.count() > 1 && (page == null || page > document.count())) {
        throw new IOException(
            "has " + document.count() + " pages or frames; choose one with --page N");
      }
      return PixelConversions.expandPalette(
          document.readPage(page == null || document.count() == 1 ? 0 : page - 1));
    } catch (IOException e) {
      throw FileException.of(input.name(), e);
    }
  }

  private void measureOverBackground(Page originalPage, Page otherPage, int background)
      throws IOException {
    Page a = PixelConversions.flattenAlpha(originalPage, background);
    Page b = PixelConversions.flattenAlpha(otherPage, background);
    Psnr errors = Psnr.compute(asRows(a.samples()), asRows(b.samples()));
    maxError = Math.max(maxError, errors.maxError());
    if (scale != null) {
      a = PixelConversions.flattenAlpha(scale.mapPage(originalPage), background);
      b = PixelConversions.flattenAlpha(scale.mapPage(otherPage), background);
      errors = Psnr.compute(asRows(a.samples()), asRows(b.samples()));
    }
    psnr = Math.min(psnr, errors.decibels());
    msSsim = Math.min(msSsim, MsSsim.compute(asRows(a.samples()), asRows(b.samples())));
    ssimulacra =
        Math.min(
            ssimulacra, Ssimulacra2.compute(asRows(toSrgbSamples(a)), asRows(toSrgbSamples(b))));
  }

  private void printText(int depth) {
    Table table = new Table(Metric.PSNR.getLabel(), formatFixed(psnr, 2));
    if (!Double.isNaN(msSsim)) {
      table.addRow("MS-SSIM", formatFixed(msSsim, 5));
      table.addRow(Metric.MS_SSIM.getLabel(), formatFixed(MsSsim.toDecibels(msSsim), 2));
    }
    if (!Double.isNaN(ssimulacra)) {
      table.addRow(Metric.SSIMULACRA2.getLabel(), formatFixed(ssimulacra, 2));
    }
    table.addRow("Largest difference", maxError + " of " + ((1 << depth) - 1));
    PrintWriter out = spec.commandLine().getOut();
    table.printTable(out);
    if (scale != null) {
      out.println("The scores are measured " + scale.describeScale() + ".");
    }
    if (isWideGamut) {
      out.println("The images are compared with ProPhoto primaries, since sRGB would clip them.");
    }
    if (maxOutlierError >= 0) {
      out.println("Pixels outside that range differ by at most " + maxOutlierError + ".");
    }
    if (!sameColorSpace) {
      out.println("The images differ in color space; the scores compare the stored samples.");
    } else if (maxError == 0) {
      out.println("The images are identical.");
    }
  }

  private void printJson(int depth) {
    JsonObject scores = new JsonObject();
    scores.addProperty("identical", sameColorSpace && maxError == 0);
    scores.addProperty("same_color_space", sameColorSpace);
    scores.addProperty(Metric.PSNR.getColumnName(), toFiniteOrNull(psnr));
    scores.addProperty("ms_ssim", toFiniteOrNull(msSsim));
    scores.addProperty(Metric.MS_SSIM.getColumnName(), toFiniteOrNull(MsSsim.toDecibels(msSsim)));
    scores.addProperty(Metric.SSIMULACRA2.getColumnName(), toFiniteOrNull(ssimulacra));
    scores.addProperty("largest_difference", maxError);
    scores.addProperty("largest_outlier_difference", maxOutlierError < 0 ? null : maxOutlierError);
    scores.addProperty("scale", scale == null ? null : scale.describeScale());
    scores.addProperty("depth", depth);
    JsonOutput.printJson(scores, spec.commandLine().getOut());
  }

  private static SampleSource toSrgbSamples(Page page) {
    return Profiles.toSrgb(page).samples();
  }

  private static @Nullable Double toFiniteOrNull(double score) {
    return Double.isFinite(score) ? score : null;
  }

  private static String formatSize(Page page) {
    SampleLayout layout = page.layout();
    return layout.width() + " x " + layout.height();
  }
}
