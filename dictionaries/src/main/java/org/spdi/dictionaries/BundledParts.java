package org.spdi.dictionaries;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;

/** The pretrained models in this jar. */
public final class BundledParts {
  private BundledParts() {}

  /** Returns the bytes of the model with this number for a layer, "transform" or "atoms". */
  public static byte[] read(String layer, int number) throws IOException {
    try (InputStream in = BundledParts.class.getResourceAsStream(layer + "-" + number + ".bin")) {
      if (in == null) {
        throw new FileNotFoundException(
            "bundled " + layer + " dictionary " + number + " is not in this release of SPDI");
      }
      return in.readAllBytes();
    }
  }
}
