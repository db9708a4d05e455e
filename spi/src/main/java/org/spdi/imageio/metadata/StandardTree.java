package org.spdi.imageio.metadata;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import javax.imageio.metadata.IIOInvalidTreeException;
import javax.imageio.metadata.IIOMetadataFormatImpl;
import javax.imageio.metadata.IIOMetadataNode;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.Density;
import org.spdi.codec.Mode;
import org.spdi.codec.internal.metadata.ExifOrientation;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.w3c.dom.Node;

/** The tree that every ImageIO plugin shares, {@code javax_imageio_1.0}. */
public final class StandardTree {
  private static final double MILLIMETERS_PER_INCH = 25.4;

  // In Exif's order, and as the JDK's TIFF plugin names them.
  private static final List<String> ORIENTATIONS =
      List.of(
          "Normal",
          "FlipH",
          "Rotate180",
          "FlipV",
          "FlipHRotate90",
          "Rotate270",
          "FlipVRotate90",
          "Rotate90");

  private StandardTree() {}

  /** Returns the tree of an image, whose samples may not be known yet. */
  public static Node createTree(
      EditableMetadata editable, @Nullable SampleLayout layout, @Nullable Palette palette) {
    Node root = new IIOMetadataNode(IIOMetadataFormatImpl.standardMetadataFormatName);
    if (layout != null) {
      addChroma(MetadataNodes.appendElement(root, "Chroma"), layout, palette);
    }
    Node compression = MetadataNodes.appendElement(root, "Compression");
    addValue(compression, "CompressionTypeName", CompressionTypes.getName(editable.mode()));
    addValue(
        compression, "Lossless", MetadataNodes.formatBoolean(editable.mode() == Mode.LOSSLESS));
    addValue(compression, "NumProgressiveScans", editable.preview() ? 2 : 1);
    if (layout != null) {
      Node data = MetadataNodes.appendElement(root, "Data");
      boolean indices = layout.colours() == Colours.PALETTE;
      List<String> depths = Collections.nCopies(layout.planes(), Integer.toString(layout.depth()));
      addValue(data, "PlanarConfiguration", "TileInterleaved");
      addValue(data, "SampleFormat", indices ? "Index" : "UnsignedIntegral");
      addValue(data, "BitsPerSample", String.join(" ", depths));
    }
    addDimension(MetadataNodes.appendElement(root, "Dimension"), editable.contents());
    TextEntries.appendEntries(root, editable.contents().text());
    if (layout != null) {
      String alpha = hasAlpha(layout, palette) ? "nonpremultiplied" : "none";
      addValue(MetadataNodes.appendElement(root, "Transparency"), "Alpha", alpha);
    }
    return root;
  }

  /** Applies a tree's compression, pixel size, orientation and text. It ignores other elements. */
  public static EditableMetadata mergeTree(EditableMetadata base, Node root)
      throws IIOInvalidTreeException {
    Mode mode = base.mode();
    boolean preview = base.preview();
    for (Node node : MetadataNodes.findAll(root, "Compression", "Lossless")) {
      if (MetadataNodes.parseBoolean(node, "value", true)) {
        mode = Mode.LOSSLESS;
      } else if (mode == Mode.LOSSLESS) {
        mode = Mode.AUTO;
      }
    }
    for (Node node : MetadataNodes.findAll(root, "Compression", "NumProgressiveScans")) {
      preview = MetadataNodes.requirePositive(node, "value") > 1;
    }
    Metadata contents = mergeOrientation(mergeDensity(base.contents(), root), root);
    return new EditableMetadata(TextEntries.mergeEntries(contents, root), mode, preview);
  }

  static Metadata mergeDensity(Metadata base, Node root) throws IIOInvalidTreeException {
    double width = parseDimension(root, "HorizontalPixelSize");
    double height = parseDimension(root, "VerticalPixelSize");
    double aspect = parseDimension(root, "PixelAspectRatio");
    try {
      if (width > 0 || height > 0) {
        aspect = aspect > 0 ? aspect : 1;
        return base.withDensity(
            new Density(
                toPixelsPerInch(width > 0 ? width : height * aspect),
                toPixelsPerInch(height > 0 ? height : width / aspect),
                true));
      }
      if (aspect > 0 && (float) aspect != computeAspectRatio(base.density())) {
        return base.withDensity(aspect == 1 ? null : new Density(1, (float) aspect, false));
      }
      return base;
    } catch (IllegalArgumentException e) {
      throw new IIOInvalidTreeException(
          "Dimension must give a finite pixel density: " + e.getMessage(), e, root);
    }
  }

  static Metadata mergeOrientation(Metadata base, Node root) throws IIOInvalidTreeException {
    for (Node node : MetadataNodes.findAll(root, "Dimension", "ImageOrientation")) {
      String name = MetadataNodes.requireAttribute(node, "value");
      int orientation = 1;
      while (!ORIENTATIONS.get(orientation - 1).equalsIgnoreCase(name)) {
        if (++orientation > ORIENTATIONS.size()) {
          throw MetadataNodes.createError(
              node, "value must be one of " + ORIENTATIONS + ", got " + name);
        }
      }
      if (orientation != ExifOrientation.of(base.exif())) {
        return base.withExif(ExifOrientation.withOrientation(base.exif(), orientation));
      }
    }
    return base;
  }

  private static void addChroma(Node chroma, SampleLayout layout, @Nullable Palette palette) {
    Colours colors = layout.colours() == Colours.PALETTE ? Colours.RGB : layout.colours();
    MetadataNodes.appendElement(
        chroma, "ColorSpaceType", "name", colors == Colours.GREY ? "GRAY" : colors.name());
    addValue(chroma, "NumChannels", colors.planes() + (hasAlpha(layout, palette) ? 1 : 0));
    addValue(chroma, "BlackIsZero", MetadataNodes.formatBoolean(colors != Colours.CMYK));
    if (palette != null) {
      Node entries = MetadataNodes.appendElement(chroma, "Palette");
      for (int i = 0; i < palette.size(); i++) {
        int argb = palette.argb(i);
        IIOMetadataNode entry = MetadataNodes.appendElement(entries, "PaletteEntry", "index", i);
        List<String> channels = List.of("alpha", "red", "green", "blue");
        for (int c = 0; c < 4; c++) {
          entry.setAttribute(channels.get(c), Integer.toString(argb >> (24 - 8 * c) & 0xff));
        }
      }
    }
  }

  private static void addDimension(Node dimension, Metadata contents) {
    Density density = contents.density();
    addValue(dimension, "PixelAspectRatio", computeAspectRatio(density));
    addValue(
        dimension, "ImageOrientation", ORIENTATIONS.get(ExifOrientation.of(contents.exif()) - 1));
    if (density != null && density.absolute()) {
      addValue(
          dimension, "HorizontalPixelSize", (float) (MILLIMETERS_PER_INCH / density.horizontal()));
      addValue(dimension, "VerticalPixelSize", (float) (MILLIMETERS_PER_INCH / density.vertical()));
    }
  }

  private static float computeAspectRatio(@Nullable Density density) {
    return density == null ? 1 : density.vertical() / density.horizontal();
  }

  // A float has six reliable digits. Rounding to them keeps 300 from becoming 300.00003.
  private static float toPixelsPerInch(double millimeters) {
    return BigDecimal.valueOf(MILLIMETERS_PER_INCH / millimeters)
        .round(new MathContext(6))
        .floatValue();
  }

  private static double parseDimension(Node root, String name) throws IIOInvalidTreeException {
    List<Node> nodes = MetadataNodes.findAll(root, "Dimension", name);
    return nodes.isEmpty()
        ? 0
        : MetadataNodes.requirePositive(nodes.get(nodes.size() - 1), "value");
  }

  private static boolean hasAlpha(SampleLayout layout, @Nullable Palette palette) {
    return layout.alpha() || (palette != null && palette.hasAlpha());
  }

  private static void addValue(Node parent, String name, Object value) {
    MetadataNodes.appendElement(parent, name, "value", value);
  }
}
