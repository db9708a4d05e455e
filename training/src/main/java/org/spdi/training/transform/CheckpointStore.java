package org.spdi.training.transform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.spdi.codec.internal.transform.model.TransformModel;

/** The latest checkpoint of a training run, as a file in {@code directory}. */
record CheckpointStore(Path directory, long seed, int epochCount) {
  /** Returns the number of epochs that the latest checkpoint has completed, or 0 without one. */
  int findCompletedEpochs() {
    int completedEpochs = epochCount;
    while (completedEpochs > 0 && !Files.exists(getPath(completedEpochs))) {
      completedEpochs--;
    }
    return completedEpochs;
  }

  TransformModel loadModel(int completedEpochs) throws IOException {
    return TransformModel.parse(Files.readAllBytes(getPath(completedEpochs)));
  }

  /** Writes a checkpoint atomically, and then deletes the previous one. */
  void saveModel(TransformModel model, int completedEpochs) throws IOException {
    Path temporaryFile = Files.createDirectories(directory).resolve("transform.partial");
    Files.write(temporaryFile, model.toBytes());
    Files.move(temporaryFile, getPath(completedEpochs), StandardCopyOption.ATOMIC_MOVE);
    Files.deleteIfExists(getPath(completedEpochs - 1));
  }

  private Path getPath(int completedEpochs) {
    return directory.resolve(
        "transform-" + seed + "-" + completedEpochs + "-of-" + epochCount + ".bin");
  }
}
