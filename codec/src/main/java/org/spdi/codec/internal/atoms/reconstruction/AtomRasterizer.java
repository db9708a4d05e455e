package org.spdi.codec.internal.atoms.reconstruction;

import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.model.GaussianTable;
import org.spdi.codec.internal.atoms.syntax.Pyramid;
import org.spdi.codec.picture.Region;

/** Rasterizes one shape of one pyramid level on a grid of any spacing. */
public final class AtomRasterizer {
  private final AtomShape.Profile profile;
  private final float gain;
  private final float ux;
  private final float uy;
  private final float vx;
  private final float vy;
  private final double radiusX;
  private final double radiusY;

  /** The zooms are target grid points per grid point of {@code level}. */
  public AtomRasterizer(AtomShape shape, int level, double zoomX, double zoomY) {
    profile = shape.profile();
    double levelScale = level == 0 ? 1 : 2;
    double cos = shape.cos();
    double sin = shape.sin();
    double originalAcross = shape.scaleAcross() * levelScale;
    double originalAlong = shape.scaleAlong() * levelScale;
    // Antialiasing: on a coarser grid, the shape is widened by the variance of a box filter.
    double blurX = Math.max(0, 1 / (zoomX * zoomX) - 1) / 6;
    double blurY = Math.max(0, 1 / (zoomY * zoomY) - 1) / 6;
    double scaleAcross =
        Math.sqrt(originalAcross * originalAcross + cos * cos * blurX + sin * sin * blurY);
    double scaleAlong =
        Math.sqrt(originalAlong * originalAlong + sin * sin * blurX + cos * cos * blurY);
    double sharpness = originalAcross / scaleAcross;
    double attenuation =
        profile == AtomShape.Profile.BLOB
            ? 1
            : profile == AtomShape.Profile.EDGE ? sharpness : sharpness * sharpness;
    double normalization = levelScale * (1 << Pyramid.getSubsamplingShift(level));
    gain =
        (float)
            (shape.norm()
                / normalization
                * (attenuation * sharpness * (originalAlong / scaleAlong)));
    ux = (float) (cos / (scaleAcross * zoomX));
    uy = (float) (sin / (scaleAcross * zoomY));
    vx = (float) (-sin / (scaleAlong * zoomX));
    vy = (float) (cos / (scaleAlong * zoomY));
    // The bounding ellipse is 1% too large, so that only the table's cutoff decides a point.
    double cutoff = GaussianTable.CUTOFF * 1.01;
    radiusX =
        zoomX
            * Math.sqrt(
                cutoff
                    * (scaleAcross * scaleAcross * cos * cos
                        + scaleAlong * scaleAlong * sin * sin));
    radiusY =
        zoomY
            * Math.sqrt(
                cutoff
                    * (scaleAcross * scaleAcross * sin * sin
                        + scaleAlong * scaleAlong * cos * cos));
  }

  /** Returns the horizontal radius of the support, in grid points. */
  public double getRadiusX() {
    return radiusX;
  }

  /** Returns the vertical radius of the support, in grid points. */
  public double getRadiusY() {
    return radiusY;
  }

  /**
   * Adds the shape, centered on (x, y) and scaled by each channel's coefficient, to that channel.
   */
  public void addAtom(ChannelWindow[] channels, double x, double y, float[] coefficients) {
    Region region = channels[0].region;
    if (x + radiusX < region.x() || x - radiusX > region.right()) {
      return;
    }
    double curvature = (double) ux * ux + (double) vx * vx;
    double shear = ((double) ux * uy + (double) vx * vy) / curvature;
    double maxSquaredHalfWidth = GaussianTable.CUTOFF * 1.01 / curvature;
    int bottom = (int) Math.min(region.bottom() - 1, Math.floor(y + radiusY));
    for (int row = (int) Math.max(region.y(), Math.ceil(y - radiusY)); row <= bottom; row++) {
      double dy = row - y;
      double halfWidth =
          Math.sqrt(maxSquaredHalfWidth * Math.max(0, 1 - dy * dy / (radiusY * radiusY)));
      int first = (int) Math.max(region.x(), Math.ceil(x - shear * dy - halfWidth));
      int last = (int) Math.min(region.right() - 1, Math.floor(x - shear * dy + halfWidth));
      for (int channel = 0; channel < channels.length; channel++) {
        if (coefficients[channel] != 0) {
          float[] line = channels[channel].rows[row - region.y()];
          addRow(line, region.x(), first, last, x, (float) dy, coefficients[channel] * gain);
        }
      }
    }
  }

  private void addRow(
      float[] line, int origin, int first, int last, double x, float dy, float amplitude) {
    float uRow = uy * dy;
    float vRow = vy * dy;
    for (int column = first; column <= last; column++) {
      float dx = (float) (column - x);
      float u = ux * dx + uRow;
      float v = vx * dx + vRow;
      line[column - origin] +=
          amplitude * (profile.evaluate(u) * GaussianTable.evaluateGaussian(u * u + v * v));
    }
  }
}
