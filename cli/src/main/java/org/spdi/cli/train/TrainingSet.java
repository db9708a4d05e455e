package org.spdi.cli.train;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import org.spdi.cli.console.FileException;
import org.spdi.cli.console.Messages;
import org.spdi.cli.console.ProgressBar;
import org.spdi.cli.files.Input;
import org.spdi.cli.files.Inputs;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.TileGrid;

/**
 * A seeded sample of a collection, split into training and held-out images. Its decoding time and
 * memory are bounded, however large the collection is.
 */
final class TrainingSet implements Inputs.Visitor {
  private static final int MAX_IMAGES = 600;
  private static final int MAX_HELD_OUT = 16;
  private static final long MAX_TRAINING_PIXELS = 200_000_000;
  private static final long MAX_HELD_OUT_PIXELS = 3_000_000;
  private static final int TILE_SIDE = 512;

  private record IndexedInput(int index, Input input) {}

  final List<Picture> trainingPictures = new ArrayList<>();
  final List<Picture> heldOutPictures = new ArrayList<>();
  int foundCount;
  int trainingImageCount;
  int heldOutImageCount;
  int errorCount;

  private final List<IndexedInput> reservoir = new ArrayList<>();
  private final Random random;
  private final DecodeOptions decodeOptions;
  private final ProgressBar progressBar;

  TrainingSet(long seed, DecodeOptions decodeOptions, ProgressBar progressBar) {
    random = new Random(seed);
    this.decodeOptions = decodeOptions;
    this.progressBar = progressBar;
  }

  /** Reads the sampled images. An unreadable image is reported and skipped. */
  void loadImages(Inputs inputs, int heldOutPercent) throws IOException {
    inputs.visitAll(this);
    int heldOutCount =
        heldOutPercent == 0
            ? 0
            : Math.max(1, Math.min(MAX_HELD_OUT, reservoir.size() * heldOutPercent / 100));
    if (reservoir.size() == 1 && heldOutCount == 1) {
      throw new IOException(
          "holding out an image needs at least 2 images, got 1: add more, or use --hold-out 0");
    } else if (reservoir.isEmpty()) {
      throw inputs.createNoImagesError();
    }
    Collections.shuffle(reservoir, random);
    trainingImageCount =
        readImages(
            reservoir.subList(heldOutCount, reservoir.size()),
            MAX_TRAINING_PIXELS,
            trainingPictures);
    heldOutImageCount =
        readImages(reservoir.subList(0, heldOutCount), MAX_HELD_OUT_PIXELS, heldOutPictures);
    if (trainingPictures.isEmpty()) {
      throw inputs.createNoImagesError();
    }
  }

  /** Returns a checksum of the training pictures, which identifies a run's checkpoints. */
  long computeChecksum() {
    CRC32 crc = new CRC32();
    for (Picture picture : trainingPictures) {
      int width = picture.layout().width();
      int[][] rows = new int[picture.layout().planes()][width];
      ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * width);
      for (int y = 0; y < picture.layout().height(); y++) {
        picture.read(0, y, width, rows);
        for (int[] row : rows) {
          bytes.clear().asIntBuffer().put(row);
          crc.update(bytes);
        }
      }
    }
    return crc.getValue();
  }

  // Reservoir sampling, since an archive's length is not known until its end.
  @Override
  public void visitImage(Input input, float progress) {
    IndexedInput entry = new IndexedInput(foundCount++, input);
    int slot = foundCount <= MAX_IMAGES ? reservoir.size() : random.nextInt(foundCount);
    if (foundCount <= MAX_IMAGES) {
      reservoir.add(entry);
    } else if (slot < MAX_IMAGES) {
      reservoir.set(slot, entry);
    }
  }

  @Override
  public void visitError(FileException error) {
    errorCount++;
    progressBar.printMessage(Messages.describeError(error));
  }

  private int readImages(List<IndexedInput> images, long maxPixels, List<Picture> pictures) {
    images.sort(Comparator.comparingInt(IndexedInput::index));
    int readCount = 0;
    long remainingPixels = maxPixels;
    for (int i = 0; i < images.size(); i++) {
      try {
        Picture picture = images.get(i).input().readDisplayImage(decodeOptions);
        for (Picture tile : sampleTiles(picture, remainingPixels / (images.size() - i))) {
          pictures.add(tile);
          remainingPixels -= tile.layout().bounds().pixels();
        }
        readCount++;
      } catch (FileException e) {
        visitError(e);
      }
      progressBar.advanced((i + 1f) / reservoir.size());
    }
    return readCount;
  }

  /** Returns the picture, or at least one random tile of it if it exceeds {@code maxPixels}. */
  private List<Picture> sampleTiles(Picture picture, long maxPixels) {
    Region bounds = picture.layout().bounds();
    if (bounds.pixels() <= maxPixels) {
      return List.of(picture);
    }
    TileGrid grid = TileGrid.ofEvenTiles(bounds.width(), bounds.height(), TILE_SIDE, 1);
    List<Region> tiles = new ArrayList<>();
    for (int i = 0; i < grid.count(); i++) {
      tiles.add(grid.tile(i));
    }
    Collections.shuffle(tiles, random);
    long count = Math.max(1, maxPixels / grid.tile(0).pixels());
    return tiles.stream().limit(count).map(tile -> Picture.copyOf(picture, tile)).toList();
  }
}
