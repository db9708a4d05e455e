package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static java.awt.image.BufferedImage.TYPE_BYTE_BINARY;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.imageio.AwtTestImages.assertSameSamples;
import static org.spdi.imageio.AwtTestImages.createImage;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.createLossyParam;
import static org.spdi.imageio.ImageIoFixture.createReader;
import static org.spdi.imageio.ImageIoFixture.createWriteParam;
import static org.spdi.imageio.ImageIoFixture.createWriter;
import static org.spdi.imageio.ImageIoFixture.readImage;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.imageio.IIOImage;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriter;
import javax.imageio.event.IIOReadProgressListener;
import javax.imageio.event.IIOWriteProgressListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Progress, aborts and threads. */
class ListenersTest {
  private static final BufferedImage WIDE = createImage(4300, 24, TYPE_3BYTE_BGR);

  private final List<String> events = new ArrayList<>();
  private final List<Float> percentages = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"Auto", "Transform", "Atoms", "Lossless"})
  void reportsIncreasingProgressOnCallingThread(String type) throws IOException {
    ImageWriter writer = createWriter();
    writer.addIIOWriteProgressListener(
        createRecordingListener(IIOWriteProgressListener.class, () -> {}));
    SpdiImageWriteParam param = createWriteParam(type);
    param.setEffort(1);
    param.setThreads(3);
    byte[] file = writeImage(writer, new IIOImage(WIDE, null, null), param);
    assertFinished();
    ImageReader reader = createReader(file);
    reader.addIIOReadProgressListener(
        createRecordingListener(IIOReadProgressListener.class, () -> {}));
    reader.read(0);
    assertFinished();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void abortedWriteEmitsNoBytesAndLeavesWriterUsable(boolean fromAnotherThread) throws IOException {
    ImageWriter writer = createWriter();
    writer.addIIOWriteProgressListener(
        createRecordingListener(
            IIOWriteProgressListener.class, () -> requestAbort(writer::abort, fromAnotherThread)));
    IIOImage image = new IIOImage(WIDE, null, null);
    assertEquals(0, writeImage(writer, image, createLossyParam(0.5f)).length);
    assertEquals(List.of("imageStarted", "writeAborted"), events);
    assertTrue(Collections.max(percentages) < 100);
    writer.removeAllIIOWriteProgressListeners();
    assertArrayEquals(
        writeImage(WIDE, createLossyParam(0.5f)),
        writeImage(writer, image, createLossyParam(0.5f)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void abortedReadNotifiesListenerAndLeavesReaderUsable(boolean fromAnotherThread)
      throws IOException {
    ImageReader reader = createReader(writeImage(WIDE, createLosslessParam()));
    reader.addIIOReadProgressListener(
        createRecordingListener(
            IIOReadProgressListener.class, () -> requestAbort(reader::abort, fromAnotherThread)));
    SpdiImageReadParam param = new SpdiImageReadParam();
    param.setThreads(1);
    assertEquals(0xff000000, reader.read(0, param).getRGB(4299, 23));
    assertEquals(List.of("imageStarted", "readAborted"), events);
    reader.removeAllIIOReadProgressListeners();
    assertSameSamples(WIDE, reader.read(0));
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void readsWhileCallerHoldsReaderLock() throws IOException {
    ImageReader reader = createReader(writeImage(WIDE, createLosslessParam()));
    SpdiImageReadParam param = new SpdiImageReadParam();
    param.setThreads(3);
    synchronized (reader) {
      assertSameSamples(WIDE, reader.read(0, param));
    }
  }

  @Test
  void concurrentCallsMatchSequentialCalls() throws Exception {
    BufferedImage image = createImage(80, 60, TYPE_INT_ARGB);
    List<String> types = List.of(new SpdiImageWriteParam().getCompressionTypes());
    List<Callable<byte[]>> jobs = new ArrayList<>();
    for (int i = 0; i < 16; i++) {
      SpdiImageWriteParam param = createWriteParam(types.get(i % 4));
      param.setThreads(1 + i / 4);
      jobs.add(() -> writeImage(readImage(writeImage(image, param)), createLosslessParam()));
    }
    ExecutorService pool = Executors.newFixedThreadPool(16);
    List<Future<byte[]>> results = pool.invokeAll(jobs);
    pool.shutdown();
    for (int i = 0; i < 4; i++) {
      byte[] sequential = jobs.get(i).call();
      for (int j = i; j < 16; j += 4) {
        assertArrayEquals(sequential, results.get(j).get());
      }
    }
  }

  @Test
  void writesPackedPixelsCorrectlyFromSeveralThreads() throws IOException {
    BufferedImage image = createImage(4300, 60, TYPE_BYTE_BINARY);
    SpdiImageReadParam param = new SpdiImageReadParam();
    param.setThreads(4);
    param.setSourceRegion(new Rectangle(3, 0, 4297, 60));
    assertSameSamples(
        image.getSubimage(3, 0, 4297, 60),
        createReader(writeImage(image, createLosslessParam())).read(0, param));
  }

  private void assertFinished() {
    assertEquals(List.of("imageStarted", "imageComplete"), events);
    assertEquals(List.copyOf(new TreeSet<>(percentages)), percentages);
    assertEquals(100, Collections.max(percentages));
    events.clear();
    percentages.clear();
  }

  private static void requestAbort(Runnable abort, boolean fromAnotherThread) {
    if (fromAnotherThread) {
      CompletableFuture.runAsync(abort).join();
    } else {
      abort.run();
    }
  }

  /** Records each call, and runs an action once some of the work is done. */
  private <T> T createRecordingListener(Class<T> type, Runnable onProgress) {
    Thread caller = Thread.currentThread();
    return type.cast(
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              assertSame(caller, Thread.currentThread());
              if (!method.getName().equals("imageProgress")) {
                events.add(method.getName());
              } else if (percentages.add((Float) arguments[1]) && percentages.size() == 2) {
                onProgress.run();
              }
              return null;
            }));
  }
}
