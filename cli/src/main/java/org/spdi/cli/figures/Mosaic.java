package org.spdi.cli.figures;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import org.spdi.codec.internal.atoms.search.SymmetricPatch;

/** Renders basis functions, such as atoms and the rows of transforms. */
public final class Mosaic {
  private static final int GAP = 2;
  private static final Color GAP_COLOR = new Color(0xBBD4E8);

  private Mosaic() {}

  /** Returns the samples within {@code radius} of an atom's center, in row-major order. */
  public static double[] sampleAtom(SymmetricPatch atom, int radius) {
    int side = 2 * radius + 1;
    double[] samples = new double[side * side];
    Arrays.setAll(samples, i -> atom.getValue(i % side - radius, i / side - radius));
    return samples;
  }

  /** Renders row-major {@code samples}: zero is mid-gray, and the peak is black or white. */
  public static BufferedImage renderPatch(double[] samples, int width, int zoom) {
    double peak = Double.MIN_NORMAL;
    for (double sample : samples) {
      peak = Math.max(peak, Math.abs(sample));
    }
    BufferedImage image =
        FigureLayout.createWhiteImage(width * zoom, samples.length / width * zoom);
    Graphics2D graphics = image.createGraphics();
    for (int i = 0; i < samples.length; i++) {
      graphics.setColor(new Color(0x010101 * (int) Math.round(127.5 * (1 + samples[i] / peak))));
      graphics.fillRect(i % width * zoom, i / width * zoom, zoom, zoom);
    }
    graphics.dispose();
    return image;
  }

  /** Renders equally sized patches in rows of {@code columnCount}, each scaled to its own peak. */
  public static BufferedImage renderPatches(
      List<double[]> patches, int width, int columnCount, int zoom) {
    int cellWidth = width * zoom + GAP;
    int cellHeight = patches.get(0).length / width * zoom + GAP;
    int rowCount = (patches.size() + columnCount - 1) / columnCount;
    BufferedImage image =
        FigureLayout.createWhiteImage(columnCount * cellWidth - GAP, rowCount * cellHeight - GAP);
    Graphics2D graphics = image.createGraphics();
    graphics.setColor(GAP_COLOR);
    graphics.fillRect(0, 0, image.getWidth(), image.getHeight());
    for (int i = 0; i < patches.size(); i++) {
      BufferedImage patch = renderPatch(patches.get(i), width, zoom);
      graphics.drawImage(patch, i % columnCount * cellWidth, i / columnCount * cellHeight, null);
    }
    graphics.dispose();
    return image;
  }
}
