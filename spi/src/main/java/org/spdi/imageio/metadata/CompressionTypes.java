package org.spdi.imageio.metadata;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Mode;

/** The compression types, which are ImageIO's names for the codec's modes. */
public final class CompressionTypes {
  /** The names, with the default first. */
  public static final List<String> ALL = List.of("Auto", "Transform", "Atoms", "Lossless");

  private static final List<Mode> MODES =
      List.of(Mode.AUTO, Mode.TRANSFORM, Mode.ATOMS, Mode.LOSSLESS);

  private CompressionTypes() {}

  /** Returns the name of a mode. */
  public static String getName(Mode mode) {
    return ALL.get(MODES.indexOf(mode));
  }

  /** Returns the mode of a name, or null if the name is unknown. */
  public static @Nullable Mode findMode(@Nullable String name) {
    return name != null && ALL.contains(name) ? MODES.get(ALL.indexOf(name)) : null;
  }
}
