package org.spdi.imageio;

import com.twelvemonkeys.imageio.AbstractMetadata;
import java.awt.color.ICC_ColorSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.imageio.metadata.IIOInvalidTreeException;
import javax.imageio.metadata.IIOMetadata;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.ImageInfo;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.imageio.metadata.EditableMetadata;
import org.spdi.imageio.metadata.ForeignMetadata;
import org.spdi.imageio.metadata.NativeTree;
import org.spdi.imageio.metadata.StandardTree;
import org.spdi.imageio.raster.AwtColorSpaces;
import org.spdi.imageio.raster.ColorResolver;
import org.spdi.imageio.raster.ImageSource;
import org.w3c.dom.Node;

/**
 * An image's metadata, which can be edited through the standard tree, the native tree or {@link
 * #setContents}.
 *
 * <p>The color space of the image's color model takes precedence. Otherwise a profile that the
 * application sets here is assigned to the samples. A profile that came from the reader is omitted
 * once the pixels have been converted to sRGB.
 */
public final class SpdiImageMetadata extends AbstractMetadata {
  /** The name of the native tree's format. */
  public static final String NATIVE_FORMAT = NativeTree.NAME;

  private final EditableMetadata initial;
  private final @Nullable SampleLayout layout;
  private final @Nullable Palette palette;
  private final @Nullable ImageInfo imageInfo;
  private EditableMetadata editable;

  /** Creates metadata for a write. */
  public SpdiImageMetadata(Metadata contents) {
    this(EditableMetadata.EMPTY.withContents(Objects.requireNonNull(contents)), null, null, null);
  }

  SpdiImageMetadata(
      EditableMetadata editable,
      @Nullable SampleLayout layout,
      @Nullable Palette palette,
      @Nullable ImageInfo imageInfo) {
    super(true, NATIVE_FORMAT, SpdiProviderInfo.METADATA_FORMAT_CLASS, null, null);
    this.initial = editable;
    this.editable = editable;
    this.layout = layout;
    this.palette = palette;
    this.imageInfo = imageInfo;
  }

  /** Returns SPDI metadata unchanged, or the fields of another plugin's that SPDI stores. */
  static SpdiImageMetadata convertMetadata(
      IIOMetadata metadata, boolean imageHasProfile, List<String> warnings) {
    return metadata instanceof SpdiImageMetadata spdiMetadata
        ? spdiMetadata
        : new SpdiImageMetadata(
            ForeignMetadata.convertMetadata(metadata, imageHasProfile, warnings));
  }

  /** Returns all metadata fields. */
  public Metadata getContents() {
    return editable.contents();
  }

  /** Replaces all metadata fields. */
  public void setContents(Metadata contents) {
    editable = editable.withContents(Objects.requireNonNull(contents));
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public Node getAsTree(String formatName) {
    validateFormatName(formatName);
    return formatName.equals(NATIVE_FORMAT)
        ? NativeTree.createTree(editable, imageInfo == null ? null : imageInfo.dictionary())
        : StandardTree.createTree(editable, layout, palette);
  }

  /** Applies a tree. Text replaces the entries that have the same keyword and language. */
  @Override
  public void mergeTree(String formatName, Node root) throws IIOInvalidTreeException {
    editable = applyTree(editable, formatName, root);
  }

  /**
   * Replaces every field that the format represents. The standard format does not represent the ICC
   * profile, Exif or XMP, so those are retained.
   */
  @Override
  public void setFromTree(String formatName, Node root) throws IIOInvalidTreeException {
    Metadata kept =
        NATIVE_FORMAT.equals(formatName)
            ? Metadata.NONE
            : getContents().withDensity(null).withText(List.of());
    editable = applyTree(EditableMetadata.EMPTY.withContents(kept), formatName, root);
  }

  @Override
  public void reset() {
    editable = initial;
  }

  EditableMetadata getEditable() {
    return editable;
  }

  /** Returns the contents with the color space that describes the samples of {@code source}. */
  Metadata resolveContents(ImageSource source, List<String> warnings) {
    Metadata contents = getContents();
    List<String> profileErrors = new ArrayList<>();
    ICC_ColorSpace declaredSpace =
        ColorResolver.resolveColorSpace(contents, source.layout(), profileErrors);
    ICC_ColorSpace imageSpace = source.getColorSpace();
    if (imageSpace != null) {
      return AwtColorSpaces.hasSameProfile(imageSpace, declaredSpace)
          ? contents
          : source.withProfile(contents);
    }
    if (contents.icc() != null && !profileErrors.isEmpty()) {
      warnings.addAll(profileErrors);
      return contents.withIcc(null);
    }
    return declaredSpace != null && (source.isConverted() || wasColorSpaceApplied(source))
        ? contents.withoutColorSpace()
        : source.withProfile(contents);
  }

  // The reader sets a file's color space on the image, so an image without it has been converted.
  private boolean wasColorSpaceApplied(ImageSource source) {
    return imageInfo != null
        && ColorResolver.hasSameSignals(getContents(), initial.contents())
        && (palette == null || !Objects.equals(palette, source.getPalette()));
  }

  private EditableMetadata applyTree(EditableMetadata base, String formatName, Node root)
      throws IIOInvalidTreeException {
    if (root == null) {
      throw new IllegalArgumentException("root must not be null");
    }
    super.mergeTree(formatName, root);
    return formatName.equals(NATIVE_FORMAT)
        ? NativeTree.mergeTree(base, root)
        : StandardTree.mergeTree(base, root);
  }
}
