package org.spdi.imageio.metadata;

import org.spdi.codec.Metadata;
import org.spdi.codec.Mode;

/**
 * The part of an image's metadata that an application can edit.
 *
 * @param preview whether the image starts with a preview
 */
public record EditableMetadata(Metadata contents, Mode mode, boolean preview) {
  /** No fields, and the writer's defaults. */
  public static final EditableMetadata EMPTY =
      new EditableMetadata(Metadata.NONE, Mode.AUTO, false);

  /** Returns a copy with other contents. */
  public EditableMetadata withContents(Metadata newContents) {
    return new EditableMetadata(newContents, mode, preview);
  }
}
