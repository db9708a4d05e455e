package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.work.Progress;

class InterruptTest {
  private static final Picture PICTURE = TestPictures.createRgb(64, 300);

  @AfterEach
  void clearInterruptStatus() {
    Thread.interrupted();
  }

  private static EncodeOptions createOptions(Mode mode) {
    return new EncodeOptions().mode(mode).effort(1).threads(1);
  }

  private static void assertInterrupted(Executable call) {
    assertThrows(InterruptedIOException.class, call);
    assertTrue(Thread.currentThread().isInterrupted());
  }

  @ParameterizedTest
  @EnumSource
  void encoderReadsNoRowAfterInterrupt(Mode mode) {
    AtomicInteger rowCount = new AtomicInteger();
    SampleSource source =
        new SampleSource() {
          @Override
          public SampleLayout layout() {
            return PICTURE.layout();
          }

          @Override
          public void read(int x, int y, int count, int[][] rows) {
            PICTURE.read(x, y, count, rows);
            if (rowCount.incrementAndGet() == 100) {
              Thread.currentThread().interrupt();
            }
          }
        };
    assertInterrupted(() -> SpdiEncoder.encode(source, createOptions(mode)));
    assertEquals(100, rowCount.get());
  }

  @ParameterizedTest
  @EnumSource
  void decoderStopsWithinOneTile(Mode mode) throws IOException {
    byte[] file = TestPictures.encodePicture(PICTURE, createOptions(mode));
    AtomicInteger rowCount = new AtomicInteger();
    SampleSink sink =
        (x, y, count, firstPlane, rows) -> {
          rowCount.incrementAndGet();
          Thread.currentThread().interrupt();
        };
    SpdiDecoder decoder =
        TestPictures.openDecoder(file, new DecodeOptions().threads(1).allowPartial(true));
    assertInterrupted(() -> decoder.decode(PICTURE.layout().bounds(), sink));
    assertTrue(rowCount.get() <= 128, rowCount + " rows");
  }

  @Test
  void interruptedChannelThrowsInterruptedIoException() {
    ByteSource channel =
        (position, buffer, offset, length) -> {
          Thread.currentThread().interrupt();
          throw new ClosedByInterruptException();
        };
    assertInterrupted(() -> SpdiDecoder.open(channel, 0, new DecodeOptions()));
  }

  @Test
  void interruptPropagatesToWorkerThreads() {
    Thread caller = Thread.currentThread();
    AtomicInteger startedCount = new AtomicInteger();
    Workers.Worker worker =
        job -> {
          if (startedCount.incrementAndGet() == 2) {
            caller.interrupt();
          }
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
          throw new InterruptedIOException();
        };
    assertInterrupted(() -> new Workers(2, Progress.NONE).runJobs(2, () -> worker));
  }
}
