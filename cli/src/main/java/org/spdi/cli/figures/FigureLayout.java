package org.spdi.cli.figures;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.List;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

/** Creates blank images, and arranges captioned images in a grid. */
public final class FigureLayout {
  private static final int MARGIN = 16;
  private static final int CAPTION_HEIGHT = 22;

  /** An image and its caption. */
  public record Panel(String caption, BufferedImage image) {}

  private FigureLayout() {}

  /** Returns a white RGB image. */
  public static BufferedImage createWhiteImage(int width, int height) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, width, height);
    graphics.dispose();
    return image;
  }

  /** Enlarges an 8-bit gray or RGB picture by the factor {@code zoom}, repeating pixels. */
  public static BufferedImage renderEnlarged(Picture picture, int zoom) {
    SampleLayout layout = picture.layout();
    BufferedImage image = createWhiteImage(layout.width() * zoom, layout.height() * zoom);
    int[] row = new int[image.getWidth()];
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < row.length; x++) {
        row[x] = 0;
        for (int channel = 0; channel < 3; channel++) {
          row[x] = row[x] << 8 | picture.get(channel % layout.planes(), x / zoom, y / zoom);
        }
      }
      image.getRaster().setDataElements(0, y, row.length, 1, row);
    }
    return image;
  }

  /** Returns a graphics context for black, antialiased lines and text. */
  public static Graphics2D createGraphics(BufferedImage image) {
    Graphics2D graphics = image.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 13));
    graphics.setColor(Color.BLACK);
    return graphics;
  }

  /** Renders {@code panels} in rows of {@code columnCount}. */
  public static BufferedImage renderGrid(List<Panel> panels, int columnCount) {
    Graphics2D measuringGraphics = createGraphics(createWhiteImage(1, 1));
    int width = 0;
    int[] rowTops = new int[(panels.size() + columnCount - 1) / columnCount + 1];
    rowTops[0] = MARGIN;
    for (int i = 0; i < panels.size(); i++) {
      Panel panel = panels.get(i);
      width = Math.max(width, panel.image().getWidth());
      width = Math.max(width, measuringGraphics.getFontMetrics().stringWidth(panel.caption()));
      int bottom = rowTops[i / columnCount] + CAPTION_HEIGHT + panel.image().getHeight() + MARGIN;
      rowTops[i / columnCount + 1] = Math.max(rowTops[i / columnCount + 1], bottom);
    }
    measuringGraphics.dispose();
    BufferedImage figure =
        createWhiteImage(MARGIN + columnCount * (width + MARGIN), rowTops[rowTops.length - 1]);
    Graphics2D graphics = createGraphics(figure);
    for (int i = 0; i < panels.size(); i++) {
      int x = MARGIN + i % columnCount * (width + MARGIN);
      graphics.drawString(
          panels.get(i).caption(), x, rowTops[i / columnCount] + CAPTION_HEIGHT - 8);
      graphics.drawImage(panels.get(i).image(), x, rowTops[i / columnCount] + CAPTION_HEIGHT, null);
    }
    graphics.dispose();
    return figure;
  }
}
