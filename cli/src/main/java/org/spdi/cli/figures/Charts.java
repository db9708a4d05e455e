package org.spdi.cli.figures;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.Styler.LegendPosition;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Line charts in the style that all of the project's figures share. */
public final class Charts {
  // Paul Tol's palette, which remains distinguishable with common color vision deficiencies.
  private static final int[] COLORS = {
    0xCC3311, 0x0077BB, 0x009988, 0xEE7733, 0xAA4499, 0x33BBEE, 0x999933, 0x332288, 0x777777
  };

  private Charts() {}

  /** Returns an empty chart. */
  public static XYChart createChart(
      int width, int height, String title, String xAxisTitle, String yAxisTitle) {
    XYChart chart = new XYChart(width, height);
    chart.setTitle(title);
    chart.setXAxisTitle(xAxisTitle);
    chart.setYAxisTitle(yAxisTitle);
    Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    XYStyler style = chart.getStyler();
    style.setChartBackgroundColor(Color.WHITE);
    style.setChartTitleFont(font.deriveFont(Font.BOLD, 14));
    style.setAxisTitleFont(font);
    style.setAxisTickLabelsFont(font);
    style.setLegendFont(font);
    style.setLegendBorderColor(Color.WHITE);
    style.setLegendPosition(LegendPosition.OutsideE);
    style.setPlotGridLinesColor(new Color(0xE4E4E4));
    style.setPlotGridLinesStroke(new BasicStroke(1));
    style.setMarkerSize(6);
    style.setXAxisTickLabelsFormattingFunction(Charts::formatTick);
    style.setYAxisTickLabelsFormattingFunction(Charts::formatTick);
    return chart;
  }

  /** Adds a line in the next color, with markers if it has at most 20 points. */
  public static XYSeries addLine(XYChart chart, String name, double[] x, double[] y) {
    return addLine(chart, name, x, y, chart.getSeriesCollection().size());
  }

  /** Adds a line in the color {@code colorIndex}, so that it matches across charts. */
  public static XYSeries addLine(
      XYChart chart, String name, double[] x, double[] y, int colorIndex) {
    XYSeries series = chart.addSeries(name, x, y);
    Color color = new Color(COLORS[colorIndex % COLORS.length]);
    float[] dashes =
        colorIndex < COLORS.length ? null : new float[] {6f * COLORS.length / colorIndex, 3};
    series.setLineStyle(
        new BasicStroke(1.6f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
    series.setLineColor(color);
    series.setMarkerColor(color);
    series.setMarker(x.length <= 20 ? SeriesMarkers.CIRCLE : SeriesMarkers.NONE);
    return series;
  }

  /** Renders equally sized charts in a grid, magnified by {@code scale}. */
  public static BufferedImage renderGrid(List<XYChart> charts, int columnCount, int scale) {
    int width = charts.get(0).getWidth();
    int height = charts.get(0).getHeight();
    int rowCount = (charts.size() + columnCount - 1) / columnCount;
    BufferedImage image =
        FigureLayout.createWhiteImage(columnCount * width * scale, rowCount * height * scale);
    for (int i = 0; i < charts.size(); i++) {
      Graphics2D graphics = image.createGraphics();
      graphics.scale(scale, scale);
      graphics.translate(i % columnCount * width, i / columnCount * height);
      charts.get(i).paint(graphics, width, height);
      graphics.dispose();
    }
    return image;
  }

  private static String formatTick(double value) {
    BigDecimal rounded = new BigDecimal(value, new MathContext(4)).stripTrailingZeros();
    boolean plain = value == 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e5);
    return plain
        ? rounded.toPlainString()
        : rounded.toString().replace("E+", "e").replace('E', 'e');
  }
}
