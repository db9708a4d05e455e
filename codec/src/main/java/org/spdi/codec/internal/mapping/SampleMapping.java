package org.spdi.codec.internal.mapping;

import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.SampleSource;

/**
 * The curves of an image's color planes. A pixel with a sample outside its curve's range is an
 * outlier, which the outlier layer stores losslessly.
 *
 * @param curves one curve for all color planes, or one for each
 */
public record SampleMapping(List<MappingCurve> curves) {
  /** Reads the curves of an image whose coded planes have this layout. */
  public static SampleMapping read(FieldReader fields, SampleLayout layout) throws FormatException {
    int planeCount = layout.colours().planes();
    int curveCount = fields.readVarint();
    if (curveCount != 1 && curveCount != planeCount) {
      throw new CorruptDataException(
          "mapping curve count must be 1 or the color plane count, "
              + planeCount
              + ", got "
              + curveCount);
    }
    List<MappingCurve> curves = new ArrayList<>();
    for (int i = 0; i < curveCount; i++) {
      curves.add(MappingCurve.read(fields, layout.maxSample()));
    }
    return new SampleMapping(curves);
  }

  /** Appends the curves to {@code fields}, and returns it. */
  public FieldWriter write(FieldWriter fields) {
    fields.writeVarint(curves.size());
    for (MappingCurve curve : curves) {
      curve.write(fields);
    }
    return fields;
  }

  /** Returns the curve of a color plane. */
  public MappingCurve getCurve(int plane) {
    return curves.get(curves.size() == 1 ? 0 : plane);
  }

  /** Returns whether the pixel at {@code index} is an outlier. A transparent pixel never is. */
  public boolean isOutlier(SampleLayout layout, int[][] rows, int index) {
    int planeCount = layout.colours().planes();
    for (int plane = 0; plane < planeCount; plane++) {
      MappingCurve curve = getCurve(plane);
      if (rows[plane][index] < curve.getMin() || rows[plane][index] > curve.getMax()) {
        return !layout.alpha() || rows[planeCount][index] != 0;
      }
    }
    return false;
  }

  /** Returns a view of {@code source} as coded samples, with outliers clamped. */
  public SampleSource mapSource(SampleSource source) {
    char[][] tables = new char[source.layout().colours().planes()][];
    for (int plane = 0; plane < tables.length; plane++) {
      tables[plane] = plane < curves.size() ? getCurve(plane).createEncodingTable() : tables[0];
    }
    return new SampleSource() {
      @Override
      public SampleLayout layout() {
        return source.layout();
      }

      @Override
      public void read(int x, int y, int count, int[][] rows) {
        source.read(x, y, count, rows);
        for (int plane = 0; plane < tables.length; plane++) {
          applyTable(tables[plane], rows[plane], rows[plane], count);
        }
      }
    };
  }

  /** Returns the lookup tables for {@link #mapSink}, one for each color plane. */
  public char[][] createDecodingTables(int planeCount) {
    char[][] tables = new char[planeCount][];
    for (int plane = 0; plane < planeCount; plane++) {
      tables[plane] = plane < curves.size() ? getCurve(plane).createDecodingTable() : tables[0];
    }
    return tables;
  }

  /** Returns a sink that takes coded samples and writes output samples to {@code sink}. */
  public static SampleSink mapSink(char[][] tables, SampleSink sink) {
    return (x, y, count, firstPlane, rows) -> {
      // The layers predict from the rows that they write, so those must not be modified.
      int[][] output = rows.clone();
      for (int i = 0; i < rows.length && firstPlane + i < tables.length; i++) {
        output[i] = new int[count];
        applyTable(tables[firstPlane + i], rows[i], output[i], count);
      }
      sink.write(x, y, count, firstPlane, output);
    };
  }

  private static void applyTable(char[] table, int[] input, int[] output, int count) {
    for (int i = 0; i < count; i++) {
      output[i] = table[input[i]];
    }
  }
}
