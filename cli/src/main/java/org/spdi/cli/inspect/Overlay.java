package org.spdi.cli.inspect;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.function.Consumer;
import org.spdi.cli.figures.FigureLayout;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.internal.atoms.AtomOutline;
import org.spdi.codec.internal.atoms.AtomsDecoder;
import org.spdi.codec.internal.container.CheckedTiles;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerSet;
import org.spdi.codec.internal.container.LayerType;
import org.spdi.codec.internal.decode.ImageDecoder;
import org.spdi.codec.internal.decode.ModelLoader;
import org.spdi.codec.internal.transform.TransformDecoder;
import org.spdi.codec.internal.transform.TransformDecoder.CodedBlock;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;

/** Draws an image's block partition, transform classes or atoms over its decoded pixels. */
final class Overlay {
  private static final int MIN_OUTPUT_SIDE = 1200;

  /** What is drawn. */
  enum OverlayType {
    PARTITION,
    CLASSES,
    ATOMS
  }

  private final ContainerReader file;
  private final LayerSet.CodedLayer colorLayer;
  private final ModelLoader models;

  Overlay(SpdiDecoder decoder) {
    ImageDecoder image = decoder.inspectImage();
    file = image.getContainer();
    colorLayer = image.getLayerSet().color();
    models = image.getModels();
  }

  BufferedImage drawOver(OverlayType type, Picture picture) throws IOException {
    LayerType layer = colorLayer.descriptor().layer();
    if (layer != (type == OverlayType.ATOMS ? LayerType.ATOMS : LayerType.TRANSFORM)) {
      throw new IOException(
          layer == LayerType.LOSSLESS
              ? "is lossless, so it has no blocks or atoms to draw"
              : layer == LayerType.ATOMS
                  ? "holds atoms: use --draw atoms"
                  : "holds transform codes: use --draw partition or --draw classes");
    }
    int side = Math.max(picture.layout().width(), picture.layout().height());
    int zoom = (MIN_OUTPUT_SIDE + side - 1) / side;
    BufferedImage image = FigureLayout.renderEnlarged(picture, zoom);
    Graphics2D graphics = FigureLayout.createGraphics(image);
    if (type == OverlayType.ATOMS) {
      drawAtoms(graphics, zoom);
    } else {
      graphics.setRenderingHint(
          RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_OFF);
      visitLumaBlocks(block -> drawBlock(graphics, block, type, zoom));
    }
    graphics.dispose();
    return image;
  }

  private void visitLumaBlocks(Consumer<CodedBlock> visitor) throws IOException {
    new TransformDecoder(
            models.loadTransformModel(colorLayer.descriptor()),
            colorLayer.layout(),
            colorLayer.descriptor().header())
        .forEachBlock(
            new CheckedTiles(file, colorLayer.section(), false),
            block -> {
              if (!block.chroma()) {
                visitor.accept(block);
              }
            });
  }

  private static void drawBlock(Graphics2D graphics, CodedBlock block, OverlayType type, int zoom) {
    Region bounds = block.region();
    if (type == OverlayType.CLASSES) {
      int hue = Color.HSBtoRGB(block.mode() / (float) block.modeCount(), 0.9f, 1);
      graphics.setColor(new Color((hue & 0xffffff) | 0x78000000, true));
      graphics.fillRect(
          bounds.x() * zoom, bounds.y() * zoom, bounds.width() * zoom, bounds.height() * zoom);
    }
    graphics.setColor(
        type == OverlayType.CLASSES ? new Color(0x50000000, true) : new Color(0xa0ffe800, true));
    graphics.drawRect(
        bounds.x() * zoom, bounds.y() * zoom, bounds.width() * zoom, bounds.height() * zoom);
  }

  private void drawAtoms(Graphics2D graphics, int zoom) throws IOException {
    graphics.setStroke(new BasicStroke(1.2f));
    byte[] stream = file.readChunk(colorLayer.section(), 0);
    for (AtomOutline atom :
        new AtomsDecoder(
                models.loadAtomsModel(colorLayer.descriptor()), colorLayer.layout(), stream, true)
            .listAtoms()) {
      AffineTransform transform = AffineTransform.getScaleInstance(zoom, zoom);
      transform.translate(atom.x(), atom.y());
      transform.rotate(atom.angle());
      graphics.setColor(new Color(atom.lumaCoefficient() < 0 ? 0xc000d0ff : 0xc0ffe800, true));
      graphics.draw(
          transform.createTransformedShape(
              new Ellipse2D.Double(
                  -atom.scaleAcross(),
                  -atom.scaleAlong(),
                  2 * atom.scaleAcross(),
                  2 * atom.scaleAlong())));
    }
  }
}
