package org.spdi.codec.internal.atoms;

import static org.spdi.codec.internal.atoms.ReferenceAtomParser.clampValue;
import static org.spdi.codec.internal.atoms.ReferenceAtomParser.getLevelShift;
import static org.spdi.codec.internal.atoms.ReferenceAtomParser.halveSize;

import java.util.Comparator;
import org.spdi.codec.internal.atoms.ReferenceAtomParser.ParsedAtom;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

/** An unoptimized renderer that follows docs/format/atoms.md line by line. */
final class ReferenceAtomRenderer {
  private static final float[] UPSAMPLING_TAPS = {4, -26, 220, 75, -21, 4};
  private static final int[] STEP_MANTISSAS = {256, 279, 304, 332, 362, 395, 431, 470};

  private final ReferenceAtomParser stream;
  private final int width;
  private final int height;
  private final int missingPlaneCount;
  private final double scaleX;
  private final double scaleY;
  private final float step;
  private final float[] gaussianTable = new float[1792];

  ReferenceAtomRenderer(ReferenceAtomParser stream, int pass, int width, int height) {
    this.stream = stream;
    this.width = width;
    this.height = height;
    missingPlaneCount = stream.bitPlaneCount - pass;
    scaleX = width * Math.pow(2, stream.reduction) / stream.layout.width();
    scaleY = height * Math.pow(2, stream.reduction) / stream.layout.height();
    step = STEP_MANTISSAS[stream.stepIndex & 7] * (float) (1 << (stream.stepIndex >> 3)) / 256;
    double g = 0.998048781;
    for (int i = 0; i < gaussianTable.length; i++, g *= 0.996101369) {
      gaussianTable[i] = (float) (g - 0.000911882);
    }
  }

  Picture renderPicture() {
    float[][][] channels = new float[stream.channelCount][][];
    for (int channel = 0; channel < channels.length; channel++) {
      channels[channel] = renderChannel(channel);
    }
    SampleLayout layout = stream.layout;
    Picture picture =
        new Picture(new SampleLayout(width, height, layout.colours(), layout.depth(), false));
    int max = layout.maxSample();
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        float[] values = {channels[0][y][x] + 128};
        if (channels.length == 3) {
          float luma = channels[0][y][x] * 0.57735026f + 128;
          float rb = channels[1][y][x] * 0.70710677f;
          float g = channels[2][y][x] * 0.4082483f;
          values = new float[] {luma + g + rb, luma - 2 * g, luma + g - rb};
        }
        for (int plane = 0; plane < channels.length; plane++) {
          picture.set(plane, x, y, clampValue((int) (values[plane] * (max / 255f) + 0.5f), 0, max));
        }
      }
    }
    return picture;
  }

  private float[][] renderChannel(int channel) {
    float[][] grid = interpolateBase(stream.base[channel]);
    for (int l = stream.topLevel; ; l--) {
      int level = l;
      for (ParsedAtom atom :
          stream.atoms.stream()
              .filter(a -> a.level == level)
              .sorted(Comparator.comparingInt(a -> a.y))
              .toList()) {
        addAtom(grid, atom, atom.coefficients[channel]);
      }
      if (l <= 0 && computeGridShift(scaleX, l) == 0 && computeGridShift(scaleY, l) == 0) {
        return grid;
      }
      if (computeGridShift(scaleX, l - 1) < computeGridShift(scaleX, l)) {
        grid = upsampleRows(grid, halveSize(width, computeGridShift(scaleX, l - 1)));
      }
      if (computeGridShift(scaleY, l - 1) < computeGridShift(scaleY, l)) {
        grid =
            transposeGrid(
                upsampleRows(
                    transposeGrid(grid), halveSize(height, computeGridShift(scaleY, l - 1))));
      }
    }
  }

  private static int computeGridShift(double scale, int level) {
    return Math.max(0, level - 1 + Math.getExponent(scale));
  }

  private static double computeZoom(double scale, int level) {
    return scale * Math.pow(2, getLevelShift(level) - computeGridShift(scale, level));
  }

  private float lookUpGaussian(float t) {
    return t < 7 ? gaussianTable[(int) (t * 256)] : 0;
  }

  private float[][] interpolateBase(int[][] samples) {
    int top = stream.topLevel;
    float[][] grid =
        new float[halveSize(height, computeGridShift(scaleY, top))]
            [halveSize(width, computeGridShift(scaleX, top))];
    for (int y = 0; y < grid.length; y++) {
      for (int x = 0; x < grid[0].length; x++) {
        float[] weightX =
            computeBaseWeights(x, scaleX, stream.getGridWidth(top), samples[0].length);
        float[] weightY = computeBaseWeights(y, scaleY, stream.getGridHeight(top), samples.length);
        for (int k = 0; k < weightY.length; k++) {
          for (int j = 0; j < weightX.length; j++) {
            grid[y][x] += weightY[k] * weightX[j] * samples[k][j];
          }
        }
        grid[y][x] *= step * 0.7f / (1 << getLevelShift(top));
      }
    }
    return grid;
  }

  private float[] computeBaseWeights(int i, double scale, int pointCount, int sampleCount) {
    float position =
        (float)
            (Math.min((i + 0.5) / computeZoom(scale, stream.topLevel), pointCount)
                    * sampleCount
                    / pointCount
                - 0.5);
    float sum = 0;
    for (int j = 0; j < sampleCount; j++) {
      sum += lookUpGaussian(2 * (position - j) * (position - j));
    }
    float[] weights = new float[sampleCount];
    for (int j = 0; j < sampleCount; j++) {
      weights[j] = lookUpGaussian(2 * (position - j) * (position - j)) / sum;
    }
    return weights;
  }

  private void addAtom(float[][] grid, ParsedAtom atom, int coefficient) {
    int knownMagnitude = Math.abs(coefficient) >> missingPlaneCount << missingPlaneCount;
    if (knownMagnitude == 0) {
      return;
    }
    AtomShape shape = atom.shape;
    boolean blob = shape.profile() == AtomShape.Profile.BLOB;
    boolean edge = shape.profile() == AtomShape.Profile.EDGE;
    double zoomX = computeZoom(scaleX, atom.level);
    double zoomY = computeZoom(scaleY, atom.level);
    double cos = shape.cos();
    double sin = shape.sin();
    double size = atom.level == 0 ? 1 : 2;
    double a0 = shape.scaleAcross() * size;
    double b0 = shape.scaleAlong() * size;
    double blurX = Math.max(0, 1 / (zoomX * zoomX) - 1) / 6;
    double blurY = Math.max(0, 1 / (zoomY * zoomY) - 1) / 6;
    double a = Math.sqrt(a0 * a0 + cos * cos * blurX + sin * sin * blurY);
    double b = Math.sqrt(b0 * b0 + sin * sin * blurX + cos * cos * blurY);
    double sharpness = a0 / a;
    double attenuation = blob ? 1 : edge ? sharpness : sharpness * sharpness;
    float gain =
        (float)
            (shape.norm()
                / (size * (1 << getLevelShift(atom.level)))
                * (attenuation * sharpness * (b0 / b)));
    float amplitude =
        Integer.signum(coefficient)
            * (knownMagnitude + 0.5f + 0.4f * ((1 << missingPlaneCount) - 1))
            * step
            * gain;
    for (int j = 0; j < grid.length; j++) {
      for (int i = 0; i < grid[0].length; i++) {
        float dx = (float) (i - ((atom.x + 0.5) * zoomX - 0.5));
        float dy = (float) (j - ((atom.y + 0.5) * zoomY - 0.5));
        float u = (float) (cos / (a * zoomX)) * dx + (float) (sin / (a * zoomY)) * dy;
        float v = (float) (-sin / (b * zoomX)) * dx + (float) (cos / (b * zoomY)) * dy;
        grid[j][i] +=
            amplitude * ((blob ? 1 : edge ? u : 2 - 4 * u * u) * lookUpGaussian(u * u + v * v));
      }
    }
  }

  private static float[][] upsampleRows(float[][] coarse, int pointCount) {
    int coarseCount = coarse[0].length;
    float[][] fine = new float[coarse.length][pointCount];
    for (int y = 0; y < coarse.length; y++) {
      for (int i = 0; i < pointCount; i++) {
        for (int tap = 0; tap < UPSAMPLING_TAPS.length; tap++) {
          int k = Math.floorMod((i >> 1) + (tap - 2) * (i % 2 == 1 ? 1 : -1), 2 * coarseCount);
          fine[y][i] +=
              UPSAMPLING_TAPS[tap]
                  / 256
                  * coarse[y][k >= coarseCount ? 2 * coarseCount - 1 - k : k];
        }
      }
    }
    return fine;
  }

  private static float[][] transposeGrid(float[][] rows) {
    float[][] columns = new float[rows[0].length][rows.length];
    for (int y = 0; y < rows.length; y++) {
      for (int x = 0; x < rows[0].length; x++) {
        columns[x][y] = rows[y][x];
      }
    }
    return columns;
  }
}
