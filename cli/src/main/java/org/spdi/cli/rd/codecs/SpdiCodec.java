package org.spdi.cli.rd.codecs;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.BudgetException;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.Dictionary;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Metadata;
import org.spdi.codec.Mode;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.SpdiEncoder;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Tune;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/**
 * SPDI in one mode, tune and effort.
 *
 * @param settings qualities from 0 to 100, or else byte budgets
 */
public record SpdiCodec(
    Mode mode,
    Tune tune,
    int effort,
    @Nullable Dictionary dictionary,
    List<Double> settings,
    boolean usesBudgets)
    implements Codec {

  @Override
  public String name() {
    return ("spdi"
            + (mode == Mode.AUTO ? "" : "-" + mode)
            + (mode == Mode.LOSSLESS ? "" : "-" + tune)
            + "-e"
            + effort
            + (dictionary == null ? "" : "-" + dictionary.name().substring(0, 6)))
        .toLowerCase(Locale.ROOT);
  }

  @Override
  public SettingRange settingRange() {
    return new SettingRange(0, 99, 1);
  }

  @Override
  public RoundTrip runRoundTrip(Picture picture, double setting) throws IOException {
    return runRoundTrip(
        picture,
        usesBudgets
            ? createOptions().maxBytes((long) setting)
            : createOptions().quality((float) setting / 100));
  }

  @Override
  public RoundTrip runAtSize(Picture picture, long bytes) throws IOException {
    try {
      return runRoundTrip(picture, createOptions().maxBytes(bytes));
    } catch (BudgetException e) {
      return runRoundTrip(picture, createOptions().maxBytes(e.minimum()));
    }
  }

  private EncodeOptions createOptions() {
    return new EncodeOptions()
        .mode(mode)
        .tune(tune)
        .effort(effort)
        .dictionary(dictionary)
        .threads(1);
  }

  private RoundTrip runRoundTrip(Picture picture, EncodeOptions options) throws IOException {
    double start = Codec.getThreadCpuSeconds();
    byte[] file = SpdiEncoder.encode(picture, options).toByteArray();
    double encodeEnd = Codec.getThreadCpuSeconds();
    SpdiDecoder decoder =
        SpdiDecoder.open(
            ByteSource.of(file), 0, new DecodeOptions().dictionary(dictionary).threads(1));
    Page page = new Page(decoder.decode(), decoder.palette(), Metadata.NONE);
    double decodeEnd = Codec.getThreadCpuSeconds();
    return new RoundTrip(
        file.length,
        PixelConversions.renderOnWhite(page),
        encodeEnd - start,
        decodeEnd - encodeEnd);
  }
}
