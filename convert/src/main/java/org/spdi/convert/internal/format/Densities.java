package org.spdi.convert.internal.format;

import org.spdi.codec.Metadata;

/** Converts the pixel densities of file headers. */
final class Densities {
  static final float METERS_PER_INCH = 0.0254f;

  private Densities() {}

  /**
   * Adds a density, unless it is invalid or only states that pixels are square.
   *
   * @param absolute true for pixels per inch, false for a ratio
   */
  static Metadata addDensity(
      Metadata metadata, float horizontal, float vertical, boolean absolute) {
    boolean valid = horizontal > 0 && vertical > 0 && Float.isFinite(horizontal + vertical);
    return valid && (absolute || horizontal != vertical)
        ? metadata.withDensity(new Metadata.Density(horizontal, vertical, absolute))
        : metadata;
  }
}
