package org.spdi.codec.internal.lossless.search;

import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.lossless.search.PredictorFitter.FitSettings;

/**
 * The encoding parameters of a plane group. Efforts 4 and 5 try several, and keep the smallest.
 *
 * @param graphics whether to use the screen model
 * @param minPhotoBlocks the minimum number of photographic blocks for the hybrid method
 * @param invertPalette whether to invert the estimate of whether a sample palette saves bits
 * @param fit the settings of the photo model's predictor fit
 */
record TileStrategy(boolean graphics, int minPhotoBlocks, boolean invertPalette, FitSettings fit) {
  /** Fewer photographic blocks than this rarely amortize a second model. */
  private static final int DEFAULT_MIN_PHOTO_BLOCKS = 200;

  private static final FitSettings THOROUGH_FIT = new FitSettings(48_000, 3, 0.5f);

  /** Returns the only strategy of efforts 1 to 3. */
  static TileStrategy getDefault(boolean graphics) {
    return new TileStrategy(graphics, DEFAULT_MIN_PHOTO_BLOCKS, false, FitSettings.DEFAULT);
  }

  /** Returns the strategies that effort 4 or 5 tries after the default one. */
  static List<TileStrategy> listAlternatives(int effort, boolean graphics) {
    List<TileStrategy> strategies = new ArrayList<>();
    strategies.add(new TileStrategy(false, 0, false, THOROUGH_FIT));
    strategies.add(new TileStrategy(graphics, DEFAULT_MIN_PHOTO_BLOCKS, true, THOROUGH_FIT));
    if (graphics || effort >= 5) {
      strategies.add(new TileStrategy(true, Integer.MAX_VALUE, false, THOROUGH_FIT));
      strategies.add(new TileStrategy(true, 1, false, THOROUGH_FIT));
    }
    return strategies;
  }
}
