package org.spdi.cli.convert;

import static org.spdi.cli.console.Messages.sanitizeText;
import static org.spdi.cli.console.NumberFormats.formatCount;
import static org.spdi.cli.console.NumberFormats.formatFixed;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.spdi.cli.console.ProgressBar;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.pipeline.Conversion;

/** The counts and sizes that {@code convert} prints when it finishes. */
final class Summary {
  int convertedCount;
  int failedCount;
  int upToDateCount;
  int nonImageCount;

  private final boolean isBatch;
  private final List<String> largerOutputs = new ArrayList<>();
  private int lossyCount;
  private long inputBytes;
  private long outputBytes;
  private long pixelCount;
  private long jpegBytes;

  /**
   * The size of the outputs that {@code jpegBytes} covers: in a mixed batch, only the SPDI ones.
   */
  private long comparedBytes;

  Summary(boolean isBatch) {
    this.isBatch = isBatch;
  }

  /** Counts a conversion, and prints its warnings. */
  void addConversion(ConversionJob job, Conversion conversion, ProgressBar bar) {
    if (conversion.getFiles().isEmpty()) {
      upToDateCount++;
      return;
    }
    String name = job.input().name();
    conversion.getWarnings().forEach(warning -> bar.printMessage(name + ": " + warning));
    long bytes = conversion.getOutputBytes();
    convertedCount++;
    lossyCount += conversion.isLossy() ? 1 : 0;
    inputBytes += conversion.getInputBytes();
    outputBytes += bytes;
    pixelCount += conversion.getPixelCount();
    jpegBytes += conversion.getJpegBytes();
    comparedBytes += conversion.getJpegBytes() > 0 ? bytes : 0;
    // Decoding SPDI to another format is expected to give a larger file.
    if (bytes > conversion.getInputBytes()
        && (job.format() == Format.SPDI || !job.input().isSpdi())) {
      String sizes = formatSizes(conversion.getInputBytes(), bytes);
      largerOutputs.add(name + ": " + sizes + (conversion.isLossy() ? ", lossy" : ""));
      if (!isBatch && conversion.isLossy() && job.format() == Format.SPDI) {
        bar.printMessage(name + ": the output is lossy and larger than the input: " + sizes);
      }
    }
  }

  void printReport(PrintWriter out, String subject, int quality) {
    if (convertedCount > 0) {
      out.println(
          sanitizeText(subject)
              + ": "
              + formatSizes(inputBytes, outputBytes)
              + ", "
              + formatFixed(8.0 * outputBytes / pixelCount, 2)
              + " bits per pixel");
    }
    if (jpegBytes > 0) {
      long percent = Math.round(100.0 * (comparedBytes - jpegBytes) / jpegBytes);
      out.println(
          "JPEG at quality "
              + quality
              + ": "
              + formatCount(jpegBytes)
              + " bytes. SPDI is "
              + Math.abs(percent)
              + (percent > 0 ? "% larger." : "% smaller."));
    }
    List<String> counts = new ArrayList<>();
    if (isBatch && convertedCount > 0) {
      counts.add(
          formatCount(lossyCount)
              + " lossy, "
              + formatCount(convertedCount - lossyCount)
              + " lossless");
    }
    if (failedCount > 0) {
      counts.add(formatCount(failedCount) + " failed");
    }
    if (upToDateCount > 0) {
      counts.add(formatCount(upToDateCount) + " already converted");
    }
    if (nonImageCount > 0) {
      counts.add(formatCount(nonImageCount, "other file") + " skipped");
    }
    if (!counts.isEmpty()) {
      out.println(String.join(", ", counts));
    }
    if (isBatch && !largerOutputs.isEmpty()) {
      out.println(formatCount(largerOutputs.size(), "file") + " grew:");
      largerOutputs.forEach(line -> out.println("  " + sanitizeText(line)));
    }
    out.flush();
  }

  private static String formatSizes(long before, long after) {
    return formatCount(before)
        + " -> "
        + formatCount(after)
        + " bytes ("
        + formatFixed(100.0 * after / before, 1)
        + "%)";
  }
}
