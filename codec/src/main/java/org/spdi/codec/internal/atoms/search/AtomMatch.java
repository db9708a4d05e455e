package org.spdi.codec.internal.atoms.search;

import org.spdi.codec.internal.atoms.syntax.Atom;

/**
 * An atom that has been evaluated against the residual.
 *
 * @param step the quantizer step of its coefficients
 * @param energy the squared error that it would remove without quantization
 * @param gain the rate-distortion gain: the squared error that it removes, less λ times its bits
 */
record AtomMatch(Atom atom, float step, float energy, float gain) {
  float dequantize(int channel) {
    return Atom.dequantize(atom.coefficients[channel], 0) * step;
  }
}
