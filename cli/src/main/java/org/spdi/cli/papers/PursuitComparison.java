package org.spdi.cli.papers;

import java.awt.image.BufferedImage;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.spdi.cli.console.NumberFormats;
import org.spdi.cli.console.Table;
import org.spdi.cli.figures.FigureLayout;
import org.spdi.training.atoms.AtomTree;
import org.spdi.training.atoms.PaperPursuit;

/** Matching pursuit of one image with 100, 300 and 500 atoms, as in the paper's figures 8 to 11. */
final class PursuitComparison {
  private static final int SIDE = PaperPursuit.SIDE;
  private static final int ZOOM = 2;
  private static final int[] ATOM_COUNTS = {100, 300, 500};

  private final double[] image = new double[SIDE * SIDE];
  private final List<FigureLayout.Panel> panels = new ArrayList<>();
  private final Table table =
      new Table("PSNR in dB", "leaves", "base", "100 atoms", "300 atoms", "500 atoms", "CPU s");

  /** Downsamples the largest centered square of {@code luma} to the paper's image size. */
  PursuitComparison(double[][] luma) {
    int cropSide = Math.min(luma.length, luma[0].length);
    if (cropSide < SIDE) {
      throw new IllegalArgumentException(
          "the image must be at least 128x128, got " + luma[0].length + "x" + luma.length);
    }
    int left = (luma[0].length - cropSide) / 2;
    int top = (luma.length - cropSide) / 2;
    int[] counts = new int[image.length];
    for (int y = 0; y < cropSide; y++) {
      for (int x = 0; x < cropSide; x++) {
        int pixel = y * SIDE / cropSide * SIDE + x * SIDE / cropSide;
        image[pixel] += luma[top + y][left + x];
        counts[pixel]++;
      }
    }
    for (int i = 0; i < image.length; i++) {
      image[i] /= counts[i];
    }
  }

  /** Runs one pursuit, and adds its row to the table and to the figure. */
  void runPursuit(String name, AtomTree tree, boolean fullSearch) {
    long startNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    PaperPursuit pursuit = new PaperPursuit(image, tree, fullSearch);
    List<String> row =
        new ArrayList<>(
            List.of(
                name,
                "" + tree.getLeafShapes().size(),
                NumberFormats.formatFixed(pursuit.computePsnr(), 2)));
    panels.add(
        new FigureLayout.Panel(
            "Original; " + name + ", " + row.get(1) + " leaves:", renderSamples(image)));
    int atomCount = 0;
    for (int count : ATOM_COUNTS) {
      for (; atomCount < count; atomCount++) {
        pursuit.addAtom();
      }
      String psnr = NumberFormats.formatFixed(pursuit.computePsnr(), 2);
      row.add(psnr);
      panels.add(
          new FigureLayout.Panel(
              count + " atoms, " + psnr + " dB", renderSamples(pursuit.getApproximation())));
    }
    row.add(
        NumberFormats.formatFixed(
            (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - startNanos) / 1e9, 2));
    table.addRow(row.toArray(String[]::new));
  }

  void printTable(PrintWriter out) {
    table.printTable(out);
  }

  BufferedImage renderFigure() {
    return FigureLayout.renderGrid(panels, ATOM_COUNTS.length + 1);
  }

  private static BufferedImage renderSamples(double[] samples) {
    BufferedImage picture = FigureLayout.createWhiteImage(SIDE * ZOOM, SIDE * ZOOM);
    for (int y = 0; y < SIDE * ZOOM; y++) {
      for (int x = 0; x < SIDE * ZOOM; x++) {
        long gray = Math.round(samples[y / ZOOM * SIDE + x / ZOOM]);
        picture.setRGB(x, y, 0x010101 * (int) Math.max(0, Math.min(255, gray)));
      }
    }
    return picture;
  }
}
