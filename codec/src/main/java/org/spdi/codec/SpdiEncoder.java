package org.spdi.codec;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.container.SampleFormat;
import org.spdi.codec.internal.encode.EncoderMemory;
import org.spdi.codec.internal.encode.EncoderSettings;
import org.spdi.codec.internal.encode.ImageCandidate;
import org.spdi.codec.internal.encode.ImageEncoder;
import org.spdi.codec.internal.pixel.ValidatingSource;
import org.spdi.codec.internal.task.Interrupts;
import org.spdi.codec.internal.task.MemoryBudget;
import org.spdi.codec.internal.task.MemoryBudget.Reservation;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSource;

/**
 * Codes pictures. The same picture and settings give the same bytes on every machine.
 *
 * <p>When {@link EncodeOptions#isLossless} holds, a read gives the source's layout and samples.
 * Otherwise alpha that is opaque everywhere is dropped, and a lossy image holds a palette's colors
 * as RGB, and CMYK as RGB too. Converting CMYK that has an ICC profile takes color management, so
 * that is left to the caller: {@link Mode#AUTO} keeps it losslessly, and the lossy modes reject it.
 */
public final class SpdiEncoder {
  private SpdiEncoder() {}

  /** Codes a picture that has no palette and no metadata. */
  public static EncodedImage encode(SampleSource source, EncodeOptions options) throws IOException {
    return encode(source, null, Metadata.NONE, options);
  }

  /**
   * Codes a picture. Blocks while concurrent calls leave too little heap.
   *
   * @param palette the colors of a source of palette indices, and otherwise null
   * @throws BudgetException if the byte budget is too small
   * @throws org.spdi.codec.picture.LimitExceededException if the picture or its metadata exceeds a
   *     limit or the heap
   * @throws java.io.InterruptedIOException if the thread is interrupted
   * @throws IllegalArgumentException if the layout is invalid, or a sample exceeds its depth
   * @throws CancellationException if the options' progress aborts
   */
  public static EncodedImage encode(
      SampleSource source, @Nullable Palette palette, Metadata metadata, EncodeOptions options)
      throws IOException {
    SampleLayout layout = source.layout();
    layout.checkValid();
    SampleFormat.checkSize(layout.width(), layout.height());
    if ((layout.colours() == Colours.PALETTE) != (palette != null)) {
      throw new IllegalArgumentException(
          "palette must be non-null if and only if the colors are PALETTE, got "
              + layout.colours());
    }
    if (palette != null && layout.alpha()) {
      throw new IllegalArgumentException(
          "a PALETTE layout must have no alpha plane: the palette holds alpha");
    }
    EncoderSettings settings = options.toSettings();
    long callBytes = EncoderMemory.estimateCallBytes(layout, settings);
    long workerBytes = EncoderMemory.estimateWorkerBytes(layout, settings);
    try (Reservation unused =
        MemoryBudget.SHARED.reserve(callBytes, workerBytes, options.progress())) {
      TaskContext task = new TaskContext(options.threads(), options.progress());
      ImageCandidate image =
          new ImageEncoder(new ValidatingSource(source), palette, metadata, settings, task)
              .encodeImage();
      if (settings.maxBytes() > 0 && image.getLength() > settings.maxBytes()) {
        throw new BudgetException(settings.maxBytes(), image.getLength());
      }
      task.reportComplete();
      return new EncodedImage(image.toContainer(), Mode.of(image.getCodingMode()));
    } catch (CancellationException e) {
      throw Interrupts.convertCancellation(e);
    } catch (OutOfMemoryError e) {
      throw Limits.convertOutOfMemory("encoding", e);
    }
  }
}
