package org.spdi.codec.internal.transform.model;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.picture.FormatException;

/**
 * The entropy models and filters of one tune. All tunes share the block classes.
 *
 * @param shapes one for each shape of the model
 * @param levelTables one for each of the three planes
 * @param filters one for each of the three planes
 */
public record TuneModel(
    List<ShapeEntropyModel> shapes, List<LevelTables> levelTables, List<FilterModel> filters) {
  public static final int PLANE_COUNT = 3;

  static TuneModel read(ByteBuffer in, List<ShapeModel> models) throws FormatException {
    List<ShapeEntropyModel> shapes = new ArrayList<>();
    for (ShapeModel model : models) {
      shapes.add(ShapeEntropyModel.read(in, model));
    }
    List<LevelTables> levels = new ArrayList<>();
    List<FilterModel> filters = new ArrayList<>();
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
      levels.add(LevelTables.read(in));
      filters.add(FilterModel.read(in, plane));
    }
    return new TuneModel(List.copyOf(shapes), List.copyOf(levels), List.copyOf(filters));
  }

  void write(ByteArrayOutputStream out) {
    for (ShapeEntropyModel shape : shapes) {
      shape.write(out);
    }
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
      levelTables.get(plane).write(out);
      filters.get(plane).write(out);
    }
  }
}
