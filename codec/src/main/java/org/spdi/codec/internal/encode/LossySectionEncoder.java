package org.spdi.codec.internal.encode;

import java.io.IOException;
import org.spdi.codec.internal.task.TaskContext;

/** Adds a lossy section of color or alpha to image candidates. */
interface LossySectionEncoder {
  /** Adds them at a quality. */
  ImageCandidate addAtQuality(ImageCandidate candidate, float quality, TaskContext task)
      throws IOException;

  /** Fills {@code maxBytes} for the whole image or, if nothing fits, adds the smallest section. */
  ImageCandidate addWithinBudget(ImageCandidate candidate, long maxBytes, TaskContext task)
      throws IOException;
}
