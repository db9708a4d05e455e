package org.spdi.benchmarks;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import javax.imageio.ImageIO;

/** A minimal ImageIO application. Arguments: {@code INPUT [FORMAT OUTPUT]}. */
public final class ColdStartProgram {
  private ColdStartProgram() {}

  /** Reads a file, and writes it if a format is given. */
  public static void main(String[] args) throws IOException {
    BufferedImage image = ImageIO.read(new File(args[0]));
    if (image == null || (args.length > 1 && !ImageIO.write(image, args[1], new File(args[2])))) {
      throw new IOException("ImageIO has no plugin for the arguments " + String.join(" ", args));
    }
  }
}
