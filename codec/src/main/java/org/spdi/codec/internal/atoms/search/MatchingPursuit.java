package org.spdi.codec.internal.atoms.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.model.LowPassBase;
import org.spdi.codec.internal.atoms.reconstruction.ChannelWindow;
import org.spdi.codec.internal.atoms.syntax.Atom;
import org.spdi.codec.internal.atoms.syntax.AtomComposition;
import org.spdi.codec.internal.atoms.syntax.Pyramid;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.SampleSource;

/**
 * The matching pursuit of one picture. A round downsamples the residual onto every grid, and then
 * visits the levels from the coarsest. Each works on its own grid and propagates its changes once,
 * so the time per atom depends on neither its size nor the picture's.
 */
public final class MatchingPursuit {
  private final Pyramid pyramid;
  private final Workers workers;
  private final LevelPursuit[] levelPursuits;
  private final LowPassBase base;
  private final LowPassBaseFitter baseFitter;
  private final float energy;
  private int stepIndex;

  /** Reads the picture. */
  MatchingPursuit(
      AtomsModel model,
      SampleSource source,
      Pyramid pyramid,
      AtomSearchConfig config,
      Workers workers)
      throws IOException {
    this.pyramid = pyramid;
    this.workers = workers;
    AtomSearchTables tables = AtomSearchTables.of(model);
    long valueCount =
        ResidualGrid.computePlaneSize(pyramid.getWidth(0), pyramid.getHeight(0), tables.maxRadius);
    Limits.checkHeap(8 * valueCount * pyramid.getChannelCount(), "the pursuit of atoms");
    int topLevel = pyramid.getTopLevel();
    levelPursuits = new LevelPursuit[topLevel + 1];
    for (int level = 0; level <= topLevel; level++) {
      ResidualGrid residual =
          level == 1
              ? getResidual(0)
              : new ResidualGrid(
                  pyramid.getWidth(level),
                  pyramid.getHeight(level),
                  pyramid.getChannelCount(),
                  tables.maxRadius);
      levelPursuits[level] =
          new LevelPursuit(new AtomMatcher(level, residual, tables), pyramid, config);
    }
    ResidualGrid finest = getResidual(0);
    SourceDownsampler.readReduced(source, pyramid, finest, workers);
    float[] means = new float[pyramid.getChannelCount()];
    float sum = 0;
    for (int channel = 0; channel < means.length; channel++) {
      means[channel] = finest.subtractMean(channel) * (1 << Pyramid.getSubsamplingShift(topLevel));
      sum += finest.computeEnergy(channel, 0, 0, Math.max(finest.width, finest.height));
    }
    energy = sum;
    base = AtomComposition.createEmptyBase(pyramid);
    baseFitter =
        new LowPassBaseFitter(base, pyramid.getWidth(topLevel), pyramid.getHeight(topLevel), means);
  }

  /** Returns the picture's energy about its mean. */
  float getEnergy() {
    return energy;
  }

  /**
   * Refits the base and all atoms, and adds those that gain at the Lagrange multiplier {@code
   * lambda}.
   */
  void runRound(float lambda, int newStepIndex) throws IOException {
    stepIndex = newStepIndex;
    int topLevel = pyramid.getTopLevel();
    downsampleResiduals();
    ChannelWindow[] snapshot = snapshotResidual(topLevel);
    refitBase();
    for (int level = topLevel; level >= 0; level--) {
      LevelPursuit pursuit = levelPursuits[level];
      pursuit.matcher.lambda = lambda;
      pursuit.matcher.step = AtomComposition.getStep(stepIndex);
      pursuit.refitAtoms(workers);
      long remainingAtoms = pyramid.getMaxAtoms(level) - pursuit.matches.size();
      pursuit.addAtoms(
          (int) Math.min(remainingAtoms, AtomComposition.MAX_ATOMS - countAtoms()), workers);
      if (level >= 2) {
        ChannelWindow[] finerSnapshot = snapshotResidual(level - 1);
        for (int channel = 0; channel < snapshot.length; channel++) {
          getResidual(level).propagateChange(channel, snapshot[channel], getResidual(level - 1));
        }
        snapshot = finerSnapshot;
      }
    }
  }

  int countAtoms() {
    int count = 0;
    for (LevelPursuit pursuit : levelPursuits) {
      count += pursuit.matches.size();
    }
    return count;
  }

  /** Returns the current composition, with atoms in descending order of gain. */
  public AtomComposition getComposition() {
    List<AtomMatch> matches = new ArrayList<>();
    for (LevelPursuit pursuit : levelPursuits) {
      matches.addAll(pursuit.matches);
    }
    matches.sort(Comparator.comparingDouble(match -> -match.gain()));
    List<Atom> atoms = new ArrayList<>(matches.size());
    for (AtomMatch match : matches) {
      atoms.add(match.atom());
    }
    return new AtomComposition(pyramid, stepIndex, base, atoms);
  }

  /** Returns the residual of each level and channel, in the units of coefficients. */
  public ChannelWindow[][] copyResiduals() {
    downsampleResiduals();
    ChannelWindow[][] residuals =
        new ChannelWindow[levelPursuits.length][pyramid.getChannelCount()];
    for (int level = 0; level < residuals.length; level++) {
      Arrays.setAll(residuals[level], getResidual(level)::copyChannel);
    }
    return residuals;
  }

  private void downsampleResiduals() {
    for (int level = 2; level < levelPursuits.length; level++) {
      getResidual(level).downsampleFrom(getResidual(level - 1));
    }
  }

  private ResidualGrid getResidual(int level) {
    return levelPursuits[level].matcher.residual;
  }

  /** Copies the residual of a level from 2 up, whose changes are propagated to a finer grid. */
  private ChannelWindow[] snapshotResidual(int level) {
    ChannelWindow[] copies = new ChannelWindow[level >= 2 ? pyramid.getChannelCount() : 0];
    for (int channel = 0; channel < copies.length; channel++) {
      copies[channel] = getResidual(level).copyChannel(channel);
    }
    return copies;
  }

  private void refitBase() {
    ResidualGrid residual = getResidual(pyramid.getTopLevel());
    float[] values = new float[residual.width * residual.height];
    for (int channel = 0; channel < pyramid.getChannelCount(); channel++) {
      for (int y = 0; y < residual.height; y++) {
        System.arraycopy(
            residual.planes[channel],
            residual.getIndex(0, y),
            values,
            y * residual.width,
            residual.width);
      }
      baseFitter.refitChannel(channel, values, AtomComposition.getStep(stepIndex));
      for (int y = 0; y < residual.height; y++) {
        System.arraycopy(
            values,
            y * residual.width,
            residual.planes[channel],
            residual.getIndex(0, y),
            residual.width);
      }
    }
  }
}
