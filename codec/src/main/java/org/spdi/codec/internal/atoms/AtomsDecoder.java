package org.spdi.codec.internal.atoms;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.reconstruction.AtomRenderer;
import org.spdi.codec.internal.atoms.syntax.Atom;
import org.spdi.codec.internal.atoms.syntax.AtomComposition;
import org.spdi.codec.internal.atoms.syntax.AtomsSyntax;
import org.spdi.codec.internal.atoms.syntax.Pyramid;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;

/** Parses an atoms stream, or any prefix of one, and renders it at any size. */
public final class AtomsDecoder {
  private final AtomsModel model;
  private final AtomsSyntax.ParsedStream parsed;

  /**
   * Parses the stream of a gray or RGB picture.
   *
   * @param complete false if the bytes may be only the start of the stream
   */
  public AtomsDecoder(AtomsModel model, SampleLayout layout, byte[] bytes, boolean complete)
      throws FormatException {
    this.model = model;
    parsed = AtomsSyntax.readStream(model, layout, bytes, complete);
  }

  /**
   * Returns the number of complete or partial passes: the base, and then one for each bit plane.
   */
  public int getPassCount() {
    return Math.min(parsed.bitPlaneCount(), parsed.completePassCount()) + 1;
  }

  /** Returns the number of passes that were parsed completely. */
  public int getCompletePassCount() {
    return parsed.completePassCount();
  }

  /**
   * Renders the state after {@code pass} at {@code width} by {@code height}, and writes {@code
   * region} of that to {@code sink}.
   */
  public void render(
      int pass, int width, int height, Region region, SampleSink sink, Workers workers)
      throws IOException {
    int bitPlane = parsed.bitPlaneCount() - Objects.checkIndex(pass, getPassCount());
    new AtomRenderer(model.getShapes(), parsed.composition(), bitPlane, width, height)
        .renderRegion(region, sink, workers);
  }

  /** Lists the atoms in the order of the stream. */
  public List<AtomOutline> listAtoms() {
    AtomComposition composition = parsed.composition();
    int reduction = composition.pyramid().reduction();
    List<AtomOutline> outlines = new ArrayList<>();
    for (Atom atom : composition.atoms()) {
      AtomShape shape = model.getShapes().get(atom.leaf);
      double gridSpacing = Math.scalb(1.0, reduction + Pyramid.getSubsamplingShift(atom.level));
      double shapeScale = Math.scalb(1.0, reduction + atom.level);
      float luma = atom.dequantizeToPlane(0, 0) * AtomComposition.getStep(composition.stepIndex());
      outlines.add(
          new AtomOutline(
              atom.level,
              atom.leaf,
              shape.profile(),
              (atom.x + 0.5) * gridSpacing,
              (atom.y + 0.5) * gridSpacing,
              shape.scaleAcross() * shapeScale,
              shape.scaleAlong() * shapeScale,
              shape.getAngle(),
              Math.scalb(luma, reduction)));
    }
    return outlines;
  }
}
