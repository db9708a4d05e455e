package org.spdi.codec.internal.container;

import org.jspecify.annotations.Nullable;

/** A section as the image header lists it: its type, its section header and its chunk lengths. */
@SuppressWarnings("ArrayRecordComponent")
public record SectionEntry(int code, byte[] header, int[] chunkLengths) {
  /** Returns the section's type, or null if this version does not know it. */
  public @Nullable SectionType getType() {
    return SectionType.of(code);
  }

  /** Returns the name of the section's type. */
  public String getName() {
    SectionType type = getType();
    return type == null ? "type " + code : type.getLabel();
  }

  /** Returns the number of chunks. */
  public int getChunkCount() {
    return chunkLengths.length;
  }
}
