package org.spdi.conformance.hosts.programs;

import java.awt.image.BufferedImage;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.imageio.ImageWriteParam;
import org.spdi.imageio.SpdiImageWriteParam;

/** A server that writes, and then reads, 32 images of 1600x1200 at the same time. */
public final class ConcurrentCalls {
  private static final int CALL_COUNT = 32;

  private ConcurrentCalls() {}

  /**
   * Runs each argument's TYPE:IMAGE_TYPE:MAX_BYTES, and prints the peak count of worker threads.
   * Exits with an exception if any call fails.
   */
  public static void main(String[] args) throws Exception {
    ExecutorService executor = Executors.newFixedThreadPool(CALL_COUNT);
    int baseThreadCount = ManagementFactory.getThreadMXBean().getThreadCount() + CALL_COUNT;
    try {
      for (String scenario : args) {
        String[] fields = scenario.split(":", -1);
        BufferedImage image =
            createImage(Integer.parseInt(fields[1]), fields[0].equals("Lossless"));
        SpdiImageWriteParam param = new SpdiImageWriteParam();
        param.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        param.setCompressionType(fields[0]);
        param.setMaxBytes(Long.parseLong(fields[2]));
        param.setEffort(1);
        byte[] file = runConcurrently(executor, () -> InMemoryImageIo.writeImage(image, param));
        runConcurrently(executor, () -> InMemoryImageIo.readImage(file, null).getWidth());
      }
    } finally {
      executor.shutdownNow();
    }
    System.out.println(ManagementFactory.getThreadMXBean().getPeakThreadCount() - baseThreadCount);
  }

  // Flat content makes the calls short. Only the lossless layer allocates less for it.
  private static BufferedImage createImage(int type, boolean striped) {
    BufferedImage image = new BufferedImage(1600, 1200, type);
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < image.getWidth(); x++) {
        image.setRGB(x, y, 0x804080c0 + (striped ? y % 32 : 0));
      }
    }
    return image;
  }

  private static <T> T runConcurrently(ExecutorService executor, Callable<T> call)
      throws Exception {
    CyclicBarrier barrier = new CyclicBarrier(CALL_COUNT);
    Callable<T> task =
        () -> {
          barrier.await();
          return call.call();
        };
    T result = null;
    for (Future<T> future : executor.invokeAll(Collections.nCopies(CALL_COUNT, task))) {
      result = future.get();
    }
    return result;
  }
}
