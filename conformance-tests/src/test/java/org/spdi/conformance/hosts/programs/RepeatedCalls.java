package org.spdi.conformance.hosts.programs;

import static java.awt.image.BufferedImage.TYPE_BYTE_GRAY;
import static javax.imageio.ImageWriteParam.MODE_DISABLED;

import java.awt.image.BufferedImage;
import java.io.IOException;
import org.spdi.imageio.SpdiImageReadParam;
import org.spdi.imageio.SpdiImageWriteParam;

/** An application that never calls dispose, and exits by returning from main. */
public final class RepeatedCalls {
  private RepeatedCalls() {}

  /** Prints the increase in the thread count after 1,000 calls, some of them multithreaded. */
  public static void main(String[] args) throws IOException {
    SpdiImageWriteParam writeParam = new SpdiImageWriteParam();
    writeParam.setCompressionMode(MODE_DISABLED);
    writeParam.setThreads(4);
    SpdiImageReadParam readParam = new SpdiImageReadParam();
    readParam.setThreads(4);
    int initialThreadCount = 0;
    for (int i = 0; i < 500; i++) {
      BufferedImage image = new BufferedImage(i % 10 == 1 ? 5000 : 4, 2, TYPE_BYTE_GRAY);
      InMemoryImageIo.readImage(InMemoryImageIo.writeImage(image, writeParam), readParam);
      initialThreadCount = i == 0 ? Thread.getAllStackTraces().size() : initialThreadCount;
    }
    System.out.println(Thread.getAllStackTraces().size() - initialThreadCount);
  }
}
