package org.spdi.codec.internal.container;

import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.UnsupportedFormatException;

/** The ways of coding planes. */
public enum LayerType {
  TRANSFORM(0, "transform"),
  ATOMS(1, "atoms"),
  LOSSLESS(2, "exact");

  private final int code;
  private final String label;

  LayerType(int code, String label) {
    this.code = code;
    this.label = label;
  }

  /** Returns the name that messages, listings and dictionary resources use. */
  public String getLabel() {
    return label;
  }

  int getCode() {
    return code;
  }

  static LayerType of(int code) throws FormatException {
    for (LayerType layer : values()) {
      if (layer.code == code) {
        return layer;
      }
    }
    throw new UnsupportedFormatException("layer " + code + " is unknown to this release of SPDI");
  }
}
