package org.spdi.imageio.metadata;

import java.util.Set;

/** Classifies the ancillary PNG chunks that metadata stores as opaque data. */
public final class PngChunkTypes {
  // Registered chunks that are not safe to copy, but whose dependencies are known.
  private static final Set<String> KNOWN_UNSAFE =
      Set.of("sRGB", "mDCV", "cLLI", "tIME", "hIST", "sPLT", "pCAL", "sCAL", "sTER");
  private static final Set<String> COLOR_DEPENDENT =
      Set.of("iCCP", "mDCV", "mDCv", "cLLI", "cLLi", "sBIT", "bKGD", "hIST", "sPLT", "pCAL");
  private static final Set<String> GEOMETRY_DEPENDENT = Set.of("oFFs", "sCAL", "sTER");

  private PngChunkTypes() {}

  /** Returns whether a conversion to another color space invalidates the chunk. */
  public static boolean dependsOnColorSpace(String type) {
    return COLOR_DEPENDENT.contains(type);
  }

  /** Returns whether rotating or mirroring the image invalidates the chunk. */
  public static boolean dependsOnGeometry(String type) {
    return GEOMETRY_DEPENDENT.contains(type);
  }

  /** Returns whether the chunk is known, or has the safe-to-copy bit. */
  static boolean isCopyable(String type) {
    return KNOWN_UNSAFE.contains(type) || Character.isLowerCase(type.charAt(3));
  }
}
