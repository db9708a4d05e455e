package org.spdi.conformance.fuzz;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.spdi.codec.internal.jpeg.JpegLayer;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.model.JpegModel;
import org.spdi.codec.internal.jpeg.search.JpegLayerEncoder;
import org.spdi.codec.internal.jpeg.syntax.JpegScan;
import org.spdi.codec.internal.jpeg.syntax.JpegStructure;
import org.spdi.codec.internal.jpeg.syntax.StripParser;
import org.spdi.codec.internal.jpeg.syntax.StripWriter;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.UnsupportedFormatException;
import org.spdi.codec.work.Progress;

/** The Jazzer target for the JPEG parser: any bytes must be accepted, and restored exactly. */
public final class JpegFileFuzzer {
  /** Keeps each run short. */
  private static final int MAX_BLOCKS = 4096;

  private JpegFileFuzzer() {}

  /** Rewrites the scans of {@code file} and decodes its pixels; encodes one input in eight. */
  public static void fuzzerTestOneInput(byte[] file) throws IOException {
    JpegStructure structure;
    try {
      structure = JpegStructure.parse(file);
    } catch (UnsupportedFormatException e) {
      checkRoundTrip(file);
      return;
    }
    if (structure.frame().getBlockCount() <= MAX_BLOCKS) {
      checkScans(file, structure);
      JpegLayerFuzzer.checkPixels(JpegLayer.ofStored(file).openDecoder(file.length));
      if (file.length % 8 == 0) {
        checkRoundTrip(file);
      }
    }
  }

  private static void checkRoundTrip(byte[] file) throws IOException {
    JpegLayer layer =
        JpegLayerEncoder.encode(file, JpegModel.FAST, new TaskContext(1, Progress.NONE));
    if (!Arrays.equals(file, layer.openDecoder(file.length).restoreFile(Workers.SERIAL))) {
      throw new AssertionError("the restored file differs");
    }
  }

  // The encoder would conceal a difference here by storing the file.
  private static void checkScans(byte[] file, JpegStructure structure) throws IOException {
    List<JpegScan> scans = structure.scans();
    int[] offsets = scans.stream().mapToInt(JpegScan::dataStart).toArray();
    StripParser parser = new StripParser(file, structure);
    CoefficientStrip strip = new CoefficientStrip(structure.frame(), 2);
    for (int row = 0; row < structure.frame().getMcuRowCount(); row += 2) {
      StripWriter writer = new StripWriter(strip, parser.parseNextStrip(strip));
      for (int i = 0; i < offsets.length; i++) {
        byte[] part = writer.writeNextScan(scans.get(i));
        if (!Arrays.equals(part, Arrays.copyOfRange(file, offsets[i], offsets[i] + part.length))) {
          throw new AssertionError("scan " + i + " differs in the strip at MCU row " + row);
        }
        offsets[i] += part.length;
      }
    }
    if (!Arrays.equals(offsets, scans.stream().mapToInt(JpegScan::dataEnd).toArray())) {
      throw new AssertionError("the rewritten scans end at " + Arrays.toString(offsets));
    }
  }
}
