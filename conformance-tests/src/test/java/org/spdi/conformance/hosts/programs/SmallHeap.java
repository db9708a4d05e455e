package org.spdi.conformance.hosts.programs;

import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.IIOException;
import javax.imageio.ImageReadParam;

/** A server that receives an image larger than its heap. */
public final class SmallHeap {
  private SmallHeap() {}

  /** Prints the error of a full read, and then one pixel from a region read. */
  public static void main(String[] args) throws IOException {
    byte[] file = Files.readAllBytes(Path.of(args[0]));
    try {
      InMemoryImageIo.readImage(file, null);
    } catch (IIOException e) {
      System.out.println(e.getMessage());
    }
    ImageReadParam param = new ImageReadParam();
    param.setSourceRegion(new Rectangle(1900, 1900, 256, 256));
    System.out.println(
        Integer.toHexString(InMemoryImageIo.readImage(file, param).getRGB(100, 200)));
  }
}
