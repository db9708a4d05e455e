package org.spdi.cli.rd.codecs;

import java.io.IOException;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import org.spdi.cli.console.NumberFormats;
import org.spdi.cli.files.ProcessRunner;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Picture;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.format.ImageIoBridge;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/**
 * A pair of programs on the PATH. In their commands, {@code SETTING} stands for the setting, the
 * original is {@code in.pnm} or {@code in.png}, and the last argument is the output file.
 */
record ProgramCodec(
    String name,
    String encodeCommand,
    String decodeCommand,
    List<Double> settings,
    SettingRange settingRange,
    boolean timed)
    implements Codec {

  /** Returns the programs that are needed. */
  List<String> listPrograms() {
    return List.of(
        encodeCommand.substring(0, encodeCommand.indexOf(' ')),
        decodeCommand.substring(0, decodeCommand.indexOf(' ')));
  }

  @Override
  public boolean needsWarmUp() {
    return false;
  }

  @Override
  public RoundTrip runRoundTrip(Picture picture, double setting) throws IOException {
    try (ProcessRunner runner = new ProcessRunner()) {
      Page page = Page.of(picture);
      if (encodeCommand.contains("in.png")) {
        runner.writeFile("in.png", encodeUncompressedPng(page));
      } else {
        runner.writeFile("in.pnm", Format.PNM.writePage(page));
      }
      double encodeSeconds =
          runner.runCommand(
              encodeCommand.replace("SETTING", NumberFormats.formatDecimal(setting)), timed);
      double decodeSeconds = runner.runCommand(decodeCommand, timed);
      Page decoded =
          Format.openDocument(
                  "", runner.readFile(getLastArgument(decodeCommand)), new DecodeOptions())
              .readPage(0);
      return new RoundTrip(
          runner.readFile(getLastArgument(encodeCommand)).length,
          PixelConversions.renderOnWhite(decoded.withMetadata(Metadata.NONE)),
          encodeSeconds,
          decodeSeconds);
    }
  }

  @Override
  public RoundTrip runAtSize(Picture picture, long bytes) throws IOException {
    // A crop needs no timing, and so no shell.
    return timed
        ? new ProgramCodec(name, encodeCommand, decodeCommand, settings, settingRange, false)
            .runAtSize(picture, bytes)
        : Codec.super.runAtSize(picture, bytes);
  }

  // Inflating would count as the encoder's time.
  private static byte[] encodeUncompressedPng(Page page) throws IOException {
    IIOImage image = new IIOImage(ImageIoBridge.toImage(page), null, null);
    return ImageIoBridge.runWriter(
        ImageIO.getImageWritersByFormatName("png").next(),
        (writer, param) -> {
          param.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
          param.setCompressionQuality(1);
          writer.write(null, image, param);
        });
  }

  private static String getLastArgument(String command) {
    return command.substring(command.lastIndexOf(' ') + 1);
  }
}
