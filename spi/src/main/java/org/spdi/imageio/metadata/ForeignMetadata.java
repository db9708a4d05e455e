package org.spdi.imageio.metadata;

import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.imageio.metadata.IIOInvalidTreeException;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataFormatImpl;
import javax.imageio.metadata.IIOMetadataNode;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.Density;
import org.spdi.codec.internal.metadata.JpegMetadataParser;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.imageio.raster.ColorResolver;
import org.w3c.dom.Node;

/**
 * Converts another plugin's metadata: every chunk of a PNG, the payloads of a JPEG or TIFF, and the
 * density, orientation and text of any other format.
 */
public final class ForeignMetadata {
  private static final String JPEG_FORMAT = "javax_imageio_jpeg_image_1.0";
  private static final String PNG_FORMAT = "javax_imageio_png_1.0";
  private static final int APP0 = 0xe0;

  private interface Step {
    void run() throws IOException;
  }

  private final boolean imageHasProfile;
  private final List<String> warnings;
  private final Set<String> dropped = new LinkedHashSet<>();
  private Metadata metadata = Metadata.NONE;

  private ForeignMetadata(boolean imageHasProfile, List<String> warnings) {
    this.imageHasProfile = imageHasProfile;
    this.warnings = warnings;
  }

  /**
   * Returns the fields that SPDI stores, and adds warnings for the other elements.
   *
   * @param imageHasProfile whether the image's color model has an ICC profile of its own
   */
  public static Metadata convertMetadata(
      IIOMetadata foreign, boolean imageHasProfile, List<String> warnings) {
    return new ForeignMetadata(imageHasProfile, warnings).parseTrees(foreign);
  }

  private Metadata parseTrees(IIOMetadata foreign) {
    String format = foreign.getNativeMetadataFormatName();
    if (PNG_FORMAT.equals(format)) {
      runStep(() -> metadata = PngTreeParser.parseTree(foreign.getAsTree(format), dropped::add));
    } else if (foreign.isStandardMetadataFormatSupported()) {
      runStep(() -> parseStandardTree(foreign));
    }
    if (JPEG_FORMAT.equals(format)) {
      runStep(() -> parseJpegTree(foreign.getAsTree(format)));
    } else if (format != null && format.endsWith("_tiff_image_1.0")) {
      runStep(
          () ->
              metadata =
                  TiffTreeParser.mergeTree(metadata, foreign.getAsTree(format), dropped::add));
    }
    if (!dropped.isEmpty()) {
      warnings.add("metadata not carried over: " + String.join(", ", dropped));
    }
    return metadata;
  }

  // Other plugins throw unchecked exceptions for unusual metadata.
  private void runStep(Step step) {
    try {
      step.run();
    } catch (IOException | RuntimeException e) {
      warnings.add("unreadable metadata is omitted: " + e.getMessage());
    }
  }

  private void parseStandardTree(IIOMetadata foreign) {
    Node root = foreign.getAsTree(IIOMetadataFormatImpl.standardMetadataFormatName);
    runStep(() -> metadata = StandardTree.mergeDensity(metadata, root));
    runStep(() -> metadata = StandardTree.mergeOrientation(metadata, root));
    runStep(() -> metadata = TextEntries.mergeEntries(metadata, root));
  }

  private void parseJpegTree(Node root) throws IIOInvalidTreeException {
    JpegMetadataParser parser = new JpegMetadataParser();
    for (Node segment : MetadataNodes.findAll(root, "markerSequence", "unknown")) {
      int marker = Integer.parseInt(MetadataNodes.requireAttribute(segment, "MarkerTag"));
      if (!parser.parseSegment(marker, MetadataNodes.requireBytes(segment))) {
        dropped.add("APP" + (marker - APP0) + " segment");
      }
    }
    Metadata payloads = parser.toMetadata(dropped::add);
    metadata =
        metadata
            .withExif(payloads.exif() == null ? metadata.exif() : payloads.exif())
            .withXmp(payloads.xmp())
            .withExtendedXmp(payloads.extendedXmp())
            .withIptc(payloads.iptc());
    for (Node jfif : MetadataNodes.findAll(root, "JPEGvariety", "app0JFIF")) {
      parseAspectRatio(jfif);
      for (Node icc : MetadataNodes.findAll(jfif, "app2ICC")) {
        if (((IIOMetadataNode) icc).getUserObject() instanceof ICC_Profile profile) {
          payloads = payloads.withIcc(profile.getData());
        }
      }
    }
    resolveJpegColorSpace(payloads, root);
  }

  // Readers disagree on whether the standard tree's PixelAspectRatio is this ratio or its inverse.
  private void parseAspectRatio(Node jfif) throws IIOInvalidTreeException {
    int horizontal = Integer.parseInt(MetadataNodes.requireAttribute(jfif, "Xdensity"));
    int vertical = Integer.parseInt(MetadataNodes.requireAttribute(jfif, "Ydensity"));
    if ("0".equals(MetadataNodes.findAttribute(jfif, "resUnits")) && horizontal != vertical) {
      metadata = metadata.withDensity(new Density(horizontal, vertical, false));
    }
  }

  // JPEG readers either apply the profile or put it in the color model, so it is never copied.
  private void resolveJpegColorSpace(Metadata payloads, Node root) {
    int componentCount =
        MetadataNodes.findAll(root, "markerSequence", "sof", "componentSpec").size();
    Colours colors = componentCount == 1 ? Colours.GREY : Colours.RGB;
    if (payloads.icc() == null && componentCount == 3) {
      metadata = ColorResolver.applyExifColorSpace(metadata, colors);
    } else if (!imageHasProfile && componentCount < 4) {
      SampleLayout layout = new SampleLayout(1, 1, colors, 8, false);
      if (ColorResolver.resolveColorSpace(payloads, layout, warnings) != null) {
        warnings.add(
            "the JPEG's ICC profile is not stored, because its reader did not return the image in"
                + " that color space; colors outside sRGB are clipped");
      }
    }
  }
}
