package org.spdi.training.atoms;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.spdi.codec.internal.atoms.search.SymmetricPatch;
import org.spdi.codec.internal.entropy.PathTree;

/** Splits groups of patches of unit energy in four, by k-means on absolute correlation. */
final class PatchClustering {
  private static final int CLUSTER_COUNT = PathTree.MAX_CHILDREN;
  private static final int MAX_ITERATIONS = 50;
  private static final double MIN_GAIN = 1e-6;

  /** Centroids are found on a sample of a larger group, so that time is linear in its size. */
  private static final int MAX_SAMPLE_SIZE = 512;

  /** The number of k-means restarts is this divided by the number of patches. */
  private static final int RESTART_BUDGET = 4096;

  private final SymmetricPatch[] patches;
  private final Random random;

  PatchClustering(SymmetricPatch[] patches, Random random) {
    this.patches = patches;
    this.random = random;
  }

  /** Returns two to four parts of a group of at least two. */
  List<int[]> splitGroup(int[] group) {
    int[] assignments = new int[group.length];
    if (group.length > CLUSTER_COUNT) {
      assignToCentroids(group, findBestCentroids(group), assignments);
    }
    if (Arrays.stream(assignments).distinct().count() == 1) {
      // A small group, or shapes that are all alike.
      Arrays.setAll(assignments, i -> i % CLUSTER_COUNT);
    }
    List<int[]> clusters = new ArrayList<>();
    for (int cluster = 0; cluster < CLUSTER_COUNT; cluster++) {
      int clusterIndex = cluster;
      int[] members =
          IntStream.range(0, group.length)
              .filter(i -> assignments[i] == clusterIndex)
              .map(i -> group[i])
              .toArray();
      if (members.length > 0) {
        clusters.add(members);
      }
    }
    return clusters;
  }

  private SymmetricPatch[] findBestCentroids(int[] group) {
    int[] sample =
        group.length <= MAX_SAMPLE_SIZE
            ? group
            : random.ints(MAX_SAMPLE_SIZE, 0, group.length).map(i -> group[i]).toArray();
    int restartCount =
        group.length > MAX_SAMPLE_SIZE ? 8 : Math.max(1, RESTART_BUDGET / patches.length);
    SymmetricPatch[] best = {};
    double bestQuality = -1;
    for (int restart = 0; restart < restartCount; restart++) {
      SymmetricPatch[] centroids = drawSeeds(sample);
      double quality = refineCentroids(sample, centroids);
      if (quality > bestQuality) {
        bestQuality = quality;
        best = centroids;
      }
    }
    return best;
  }

  /** Draws initial centroids as k-means++ does, with 1 - |correlation| as the distance. */
  private SymmetricPatch[] drawSeeds(int[] group) {
    SymmetricPatch[] seeds = new SymmetricPatch[CLUSTER_COUNT];
    double[] distances = new double[group.length];
    Arrays.fill(distances, 1);
    for (int cluster = 0; cluster < CLUSTER_COUNT; cluster++) {
      double remainingDistance = random.nextDouble() * Arrays.stream(distances).sum();
      int chosen = 0;
      while (chosen < group.length - 1 && remainingDistance >= distances[chosen]) {
        remainingDistance -= distances[chosen++];
      }
      seeds[cluster] = patches[group[chosen]];
      for (int i = 0; i < group.length; i++) {
        distances[i] =
            Math.min(
                distances[i], 1 - Math.abs(seeds[cluster].computeInnerProduct(patches[group[i]])));
      }
    }
    return seeds;
  }

  private double refineCentroids(int[] group, SymmetricPatch[] centroids) {
    int[] assignments = new int[group.length];
    double quality = assignToCentroids(group, centroids, assignments);
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      SymmetricPatch[] sums =
          Arrays.stream(centroids)
              .map(SymmetricPatch::createZeroCopy)
              .toArray(SymmetricPatch[]::new);
      for (int i = 0; i < group.length; i++) {
        SymmetricPatch patch = patches[group[i]];
        sums[assignments[i]].addScaled(
            patch, centroids[assignments[i]].computeInnerProduct(patch) < 0 ? -1 : 1);
      }
      Arrays.setAll(centroids, cluster -> sums[cluster].createNormalizedCopy());
      double previousQuality = quality;
      quality = assignToCentroids(group, centroids, assignments);
      if (quality < previousQuality + MIN_GAIN) {
        break;
      }
    }
    return quality;
  }

  /** Gives each patch to its nearest centroid, and returns their mean absolute correlation. */
  private double assignToCentroids(int[] group, SymmetricPatch[] centroids, int[] assignments) {
    double sum = 0;
    for (int i = 0; i < group.length; i++) {
      float best = -1;
      for (int cluster = 0; cluster < centroids.length; cluster++) {
        float correlation = Math.abs(centroids[cluster].computeInnerProduct(patches[group[i]]));
        if (correlation > best) {
          best = correlation;
          assignments[i] = cluster;
        }
      }
      sum += best;
    }
    return sum / group.length;
  }
}
