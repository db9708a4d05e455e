package org.spdi.codec.internal.atoms.reconstruction;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.model.LowPassBase;
import org.spdi.codec.internal.atoms.syntax.Atom;
import org.spdi.codec.internal.atoms.syntax.AtomComposition;
import org.spdi.codec.internal.atoms.syntax.Pyramid;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSink;

/**
 * Renders a composition at one size. Each level is rasterized on the coarsest grid that resolves
 * its atoms and added to the upsampled coarser levels, so an atom's cost does not depend on the
 * area that it covers.
 */
public final class AtomRenderer {
  private static final int TILE_WIDTH = 1024;
  private static final int TILE_HEIGHT = 128;

  private final AtomComposition composition;
  private final int bitPlane;
  private final int topLevel;
  private final RenderAxis horizontalAxis;
  private final RenderAxis verticalAxis;
  private final AtomRasterizer[][] rasterizers;
  private final double[] verticalRadii;

  /**
   * For each level, a sorted key for each atom: its y in the upper half, its index in the lower.
   */
  private final long[][] sortedAtomKeys;

  /** One axis of the output; {@code scale} is in output pixels per coded pixel. */
  private record RenderAxis(int pixelCount, double scale) {
    /** Returns log2 of the subsampling factor of the grid that {@code level} is rasterized on. */
    int getGridShift(int level) {
      return Math.max(0, level - 1 + Math.getExponent(scale));
    }

    int getPointCount(int level) {
      return Pyramid.reduceLength(pixelCount, getGridShift(level));
    }

    double getZoom(int level) {
      return Math.scalb(scale, Pyramid.getSubsamplingShift(level) - getGridShift(level));
    }

    boolean isUpsampled(int level) {
      return getGridShift(level + 1) > getGridShift(level);
    }

    /** Returns the first point of the next coarser grid that a level's point reads. */
    int getCoarserStart(int level, int start) {
      return isUpsampled(level) ? Math.max(0, (start >> 1) - Upsampler.RADIUS) : start;
    }

    int getCoarserEnd(int level, int end) {
      return isUpsampled(level)
          ? Math.min(getPointCount(level + 1), ((end - 1) >> 1) + 1 + Upsampler.RADIUS)
          : end;
    }
  }

  /** Prepares to render the bit planes from the highest down to {@code bitPlane}. */
  public AtomRenderer(
      List<AtomShape> shapes, AtomComposition composition, int bitPlane, int width, int height) {
    this.composition = composition;
    this.bitPlane = bitPlane;
    Pyramid pyramid = composition.pyramid();
    topLevel = pyramid.getTopLevel();
    double enlargement = 1 << pyramid.reduction();
    horizontalAxis = new RenderAxis(width, width * enlargement / pyramid.layout().width());
    verticalAxis = new RenderAxis(height, height * enlargement / pyramid.layout().height());
    rasterizers = new AtomRasterizer[topLevel + 1][shapes.size()];
    verticalRadii = new double[topLevel + 1];
    sortedAtomKeys = new long[topLevel + 1][];
    int[] counts = new int[topLevel + 1];
    for (Atom atom : composition.atoms()) {
      counts[atom.level]++;
    }
    for (int level = 0; level <= topLevel; level++) {
      sortedAtomKeys[level] = new long[counts[level]];
    }
    for (int i = 0; i < composition.atoms().size(); i++) {
      Atom atom = composition.atoms().get(i);
      int level = atom.level;
      sortedAtomKeys[level][--counts[level]] = (long) atom.y << 32 | i;
      if (rasterizers[level][atom.leaf] == null) {
        AtomRasterizer rasterizer =
            new AtomRasterizer(
                shapes.get(atom.leaf),
                level,
                horizontalAxis.getZoom(level),
                verticalAxis.getZoom(level));
        rasterizers[level][atom.leaf] = rasterizer;
        verticalRadii[level] = Math.max(verticalRadii[level], rasterizer.getRadiusY());
      }
    }
    for (long[] keys : sortedAtomKeys) {
      Arrays.sort(keys);
    }
  }

  /** Writes the color planes of a region. */
  public void renderRegion(Region region, SampleSink sink, Workers workers) throws IOException {
    if (region.isEmpty()) {
      return;
    }
    int columnCount = (region.width() - 1) / TILE_WIDTH + 1;
    int rowCount = (region.height() - 1) / TILE_HEIGHT + 1;
    workers.runJobs(
        Math.multiplyExact(columnCount, rowCount),
        () ->
            job -> {
              int x = region.x() + job % columnCount * TILE_WIDTH;
              int y = region.y() + job / columnCount * TILE_HEIGHT;
              renderTile(new Region(x, y, TILE_WIDTH, TILE_HEIGHT).intersect(region), sink);
            });
  }

  private void renderTile(Region tile, SampleSink sink) {
    int finestLevel = 0;
    while (horizontalAxis.getGridShift(finestLevel) > 0
        || verticalAxis.getGridShift(finestLevel) > 0) {
      finestLevel--;
    }
    ChannelWindow[] channels = renderLevel(finestLevel, tile);
    int[][] samples = new int[channels.length][tile.width()];
    int maxSample = composition.pyramid().layout().maxSample();
    for (int row = 0; row < tile.height(); row++) {
      OrthonormalChannels.convertToSamples(channels, row, maxSample, samples);
      sink.write(tile.x(), tile.y() + row, tile.width(), 0, samples);
    }
  }

  /**
   * Renders {@code level} and all coarser ones. Negative levels have no atoms, and only upsample.
   */
  private ChannelWindow[] renderLevel(int level, Region region) {
    ChannelWindow[] channels =
        level == topLevel ? renderBase(region) : renderCoarserLevels(level, region);
    if (level >= 0) {
      renderAtoms(level, channels);
    }
    return channels;
  }

  private ChannelWindow[] renderCoarserLevels(int level, Region region) {
    int x = horizontalAxis.getCoarserStart(level, region.x());
    int y = verticalAxis.getCoarserStart(level, region.y());
    int right = horizontalAxis.getCoarserEnd(level, region.right());
    int bottom = verticalAxis.getCoarserEnd(level, region.bottom());
    ChannelWindow[] channels = renderLevel(level + 1, new Region(x, y, right - x, bottom - y));
    for (int c = 0; c < channels.length; c++) {
      if (horizontalAxis.isUpsampled(level)) {
        channels[c] =
            Upsampler.upsampleHorizontally(
                channels[c], horizontalAxis.getPointCount(level + 1), region.x(), region.width());
      }
      if (verticalAxis.isUpsampled(level)) {
        channels[c] =
            Upsampler.upsampleVertically(
                channels[c], verticalAxis.getPointCount(level + 1), region.y(), region.height());
      }
    }
    return channels;
  }

  private ChannelWindow[] renderBase(Region region) {
    LowPassBase base = composition.base();
    float step =
        AtomComposition.getStep(composition.stepIndex())
            * LowPassBase.STEP_RATIO
            / (1 << Pyramid.getSubsamplingShift(topLevel));
    ChannelWindow[] channels = new ChannelWindow[composition.pyramid().getChannelCount()];
    for (int c = 0; c < channels.length; c++) {
      channels[c] = new ChannelWindow(region);
    }
    for (int y = 0; y < region.height(); y++) {
      float[] rowWeights =
          base.computeRowWeights((region.y() + y + 0.5) / verticalAxis.getZoom(topLevel));
      for (int x = 0; x < region.width(); x++) {
        float[] columnWeights =
            base.computeColumnWeights((region.x() + x + 0.5) / horizontalAxis.getZoom(topLevel));
        for (int c = 0; c < channels.length; c++) {
          channels[c].rows[y][x] = base.interpolateValue(c, columnWeights, rowWeights) * step;
        }
      }
    }
    return channels;
  }

  private void renderAtoms(int level, ChannelWindow[] channels) {
    Region region = channels[0].region;
    double zoomX = horizontalAxis.getZoom(level);
    double zoomY = verticalAxis.getZoom(level);
    long firstRow = (long) Math.max(0, (region.y() - verticalRadii[level]) / zoomY - 1);
    double lastRow = (region.bottom() + verticalRadii[level]) / zoomY;
    float step = AtomComposition.getStep(composition.stepIndex());
    float[] coefficients = new float[channels.length];
    long[] keys = sortedAtomKeys[level];
    int searchResult = Arrays.binarySearch(keys, firstRow << 32);
    for (int i = searchResult < 0 ? ~searchResult : searchResult;
        i < keys.length && keys[i] >> 32 <= lastRow;
        i++) {
      Atom atom = composition.atoms().get((int) keys[i]);
      for (int c = 0; c < coefficients.length; c++) {
        coefficients[c] = atom.dequantizeToPlane(bitPlane, c) * step;
      }
      rasterizers[level][atom.leaf].addAtom(
          channels, (atom.x + 0.5) * zoomX - 0.5, (atom.y + 0.5) * zoomY - 0.5, coefficients);
    }
  }
}
