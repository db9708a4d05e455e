package org.spdi.codec.internal.atoms.search;

import org.spdi.codec.internal.atoms.syntax.Atom;

/**
 * The dictionary on one pyramid level: correlates atoms with the residual, and subtracts or
 * restores them.
 */
final class AtomMatcher {
  /** The typical total rate of an atom. */
  static final float TYPICAL_ATOM_BITS = 15;

  // Rate estimates in bits: a nonzero coefficient by channel, a zero luma, and each bit plane.
  private static final float LUMA_BITS = 1.3f;
  private static final float CHROMA_BITS = 3.5f;
  private static final float ZERO_LUMA_BITS = 3;
  private static final float PLANE_BITS = 2;

  private static final int MAX_COEFFICIENT = (1 << Atom.MAX_BIT_PLANES) - 1;

  final int level;
  final ResidualGrid residual;
  final AtomSearchTables tables;

  /** The Lagrange multiplier, in squared error per bit. */
  float lambda;

  float step;

  private final CorrelationKernel[] kernels;
  private final int[][] offsets;
  private final float[] leafBits;

  AtomMatcher(int level, ResidualGrid residual, AtomSearchTables tables) {
    this.level = level;
    this.residual = residual;
    this.tables = tables;
    kernels = tables.getKernels(level);
    leafBits = tables.getLeafBits(level);
    offsets = new int[kernels.length][];
    for (int node = 0; node < kernels.length; node++) {
      offsets[node] = kernels[node].computeOffsets(residual.stride);
    }
  }

  /**
   * Estimates, from the probe taps, the energy that {@code node} captures in the channels of {@code
   * channelMask}.
   */
  float estimateEnergy(int node, int x, int y, int channelMask) {
    CorrelationKernel kernel = kernels[node];
    int center = residual.getIndex(x, y);
    float sum = 0;
    for (int remainingMask = channelMask; remainingMask != 0; remainingMask &= remainingMask - 1) {
      int channel = Integer.numberOfTrailingZeros(remainingMask);
      float correlation =
          residual.correlate(channel, center, kernel, offsets[node], kernel.probeTapCount);
      sum += correlation * correlation;
    }
    return sum
        / (kernel.probeEnergyFraction
            * kernel.computeClippedEnergy(x, y, residual.width, residual.height));
  }

  /** Returns the minimum energy at which an atom of {@code leaf} has a positive gain. */
  float getEnergyThreshold(int leaf) {
    return lambda * (leafBits[leaf] + LUMA_BITS);
  }

  /**
   * Returns the excess of {@code energy} over the leaf's threshold. Energies below it rank by their
   * ratio to it, so that the best is the first to gain as λ falls, not the one with the fewest
   * bits.
   */
  float computeScore(int leaf, float energy) {
    float threshold = getEnergyThreshold(leaf);
    return energy > threshold
        ? energy - threshold
        : (energy / threshold - 1) * lambda * TYPICAL_ATOM_BITS;
  }

  boolean isBetter(AtomMatch match, AtomMatch other) {
    return Math.max(match.gain(), other.gain()) > 0
        ? match.gain() > other.gain()
        : computeScore(match.atom().leaf, match.energy())
            > computeScore(other.atom().leaf, other.energy());
  }

  /** Quantizes {@code leaf} at (x, y). The gain is not positive if every coefficient is 0. */
  AtomMatch evaluateAtom(int leaf, int x, int y) {
    int node = tables.tree.getLeafNode(leaf);
    CorrelationKernel kernel = kernels[node];
    float norm = kernel.computeClippedEnergy(x, y, residual.width, residual.height);
    Atom atom = new Atom(level, leaf, x, y);
    float energy = 0;
    float gain = -lambda * leafBits[leaf];
    for (int channel = 0; channel < residual.planes.length; channel++) {
      float correlation =
          residual.correlate(
              channel, residual.getIndex(x, y), kernel, offsets[node], kernel.weights.length);
      energy += correlation * correlation / norm;
      gain += quantizeCoefficient(atom, channel, correlation, norm);
    }
    return new AtomMatch(atom, step, energy, gain);
  }

  private float quantizeCoefficient(Atom atom, int channel, float correlation, float norm) {
    float bestGain = channel == 0 ? -lambda * ZERO_LUMA_BITS : 0;
    int nearest =
        Math.max(1, Math.min(MAX_COEFFICIENT, (int) (Math.abs(correlation) / (norm * step))));
    for (int magnitude = nearest; magnitude >= Math.max(1, nearest - 1); magnitude--) {
      float value = Atom.dequantize(magnitude, 0) * step;
      int bitPlaneCount = 31 - Integer.numberOfLeadingZeros(magnitude);
      float cost = PLANE_BITS * bitPlaneCount + (channel == 0 ? LUMA_BITS : CHROMA_BITS);
      float gain = value * (2 * Math.abs(correlation) - value * norm) - lambda * cost;
      if (gain > bestGain) {
        bestGain = gain;
        atom.coefficients[channel] = correlation < 0 ? -magnitude : magnitude;
      }
    }
    return bestGain;
  }

  void subtractAtom(AtomMatch match) {
    addToResidual(match, -1);
  }

  /** Undoes {@link #subtractAtom}. */
  void restoreAtom(AtomMatch match) {
    addToResidual(match, 1);
  }

  private void addToResidual(AtomMatch match, float sign) {
    Atom atom = match.atom();
    int node = tables.tree.getLeafNode(atom.leaf);
    for (int channel = 0; channel < residual.planes.length; channel++) {
      if (atom.coefficients[channel] != 0) {
        residual.addKernel(
            channel,
            atom.x,
            atom.y,
            kernels[node],
            offsets[node],
            sign * match.dequantize(channel));
      }
    }
  }
}
