package org.spdi.codec;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerDescriptor;
import org.spdi.codec.internal.container.LayerSet;
import org.spdi.codec.internal.container.PaletteSection;
import org.spdi.codec.internal.container.SampleFormat;
import org.spdi.codec.internal.container.SectionEntry;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.decode.ImageDecoder;
import org.spdi.codec.internal.dictionary.UserDictionary;
import org.spdi.codec.internal.task.Interrupts;
import org.spdi.codec.internal.task.MemoryBudget.Reservation;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TileGrid;

/**
 * Reads one image. Opening it reads only the header, or all of an image of up to 16 KB, and each
 * method reads only the bytes that it needs. The next image of a sequence starts at this one's
 * start plus {@link ImageInfo#length}.
 *
 * <p>Invalid input and exceeded limits, including the heap, throw a subclass of {@link
 * FormatException}. An interrupt throws {@link java.io.InterruptedIOException}, and an abort {@link
 * CancellationException}. Decoding blocks while concurrent calls leave too little heap. An instance
 * is for one thread.
 */
public final class SpdiDecoder {
  /** The number of bytes that {@link #hasSignature} examines. */
  public static final int SIGNATURE_BYTES = ContainerReader.SIGNATURE_BYTES;

  private final ImageDecoder decoder;
  private final DecodeOptions options;

  private SpdiDecoder(ImageDecoder decoder, DecodeOptions options) {
    this.options = options;
    this.decoder = decoder;
  }

  /** Returns whether these bytes start as every SPDI image does. */
  public static boolean hasSignature(byte[] start) {
    return ContainerReader.hasSignature(start);
  }

  /** Opens the first image in an array, with the default settings. */
  public static SpdiDecoder open(byte[] file) throws IOException {
    return open(ByteSource.of(file), 0, new DecodeOptions());
  }

  /** Opens the image that starts at a position. */
  public static SpdiDecoder open(ByteSource source, long start, DecodeOptions options)
      throws IOException {
    if (start < 0) {
      throw new IllegalArgumentException("start must be >= 0, got " + start);
    }
    try {
      return new SpdiDecoder(new ImageDecoder(source, start, options.toSettings()), options);
    } catch (OutOfMemoryError e) {
      throw Limits.convertOutOfMemory("reading the header", e);
    }
  }

  /** Returns the information in the header. */
  public ImageInfo info() {
    ContainerReader image = decoder.getContainer();
    LayerSet layerSet = decoder.getLayerSet();
    LayerDescriptor descriptor = layerSet.color().descriptor();
    Mode mode = Mode.of(layerSet.getCodingMode());
    String dictionary =
        descriptor.needsUserDictionary()
            ? UserDictionary.formatName(descriptor.dictionaryHash())
            : null;
    return new ImageInfo(
        getLayout(), mode, layerSet.preview(), dictionary, image.getLength(), image.isFollowed());
  }

  /** Returns the colors of an image of palette indices, and otherwise null. */
  public @Nullable Palette palette() throws IOException {
    return PaletteSection.readPalette(decoder.getContainer());
  }

  /** Returns the metadata. */
  public Metadata metadata() throws IOException {
    try {
      return applyOptions().readMetadata();
    } catch (OutOfMemoryError e) {
      throw Limits.convertOutOfMemory("reading the metadata", e);
    }
  }

  /** Returns the tiles that the colors are coded in. A picture of atoms is one tile. */
  public TileGrid tiles() throws IOException {
    try {
      return applyOptions().getColorTiles();
    } catch (OutOfMemoryError e) {
      throw Limits.convertOutOfMemory("loading the dictionary", e);
    }
  }

  /** Returns the bytes of the header and of each section, which add up to the image's length. */
  public List<SectionSize> sections() {
    List<SectionSize> sizes = new ArrayList<>();
    ContainerReader image = decoder.getContainer();
    long header = image.getLength();
    for (SectionEntry section : image.getSections()) {
      boolean isColor = section.getType() == SectionType.COLOUR;
      long bytes = image.getStoredBytes(section);
      String name =
          isColor
              ? decoder.getLayerSet().color().descriptor().layer().getLabel()
              : section.getName();
      sizes.add(new SectionSize(name, bytes));
      header -= bytes;
    }
    sizes.add(0, new SectionSize("header", header));
    return sizes;
  }

  /**
   * Rejects a read that exceeds the pixel limit or the maximum heap. Call it before allocating a
   * destination.
   *
   * @param destinationBytes the memory that the caller is about to allocate
   */
  public void checkRead(Region region, long destinationBytes) throws IOException {
    applyOptions().checkRead(region, destinationBytes);
  }

  /**
   * Checks a {@link #render} as {@link #checkRead} does, and then waits for its turn in the memory
   * budget. Until the reservation is closed, the thread may allocate the destination and decode
   * into it.
   *
   * @hidden
   */
  public Reservation reserveRead(int width, int height, Region region, long destinationBytes)
      throws IOException {
    try {
      return applyOptions().reserveRead(width, height, region, destinationBytes);
    } catch (OutOfMemoryError e) {
      throw Limits.convertOutOfMemory("loading the dictionary", e);
    }
  }

  /** Decodes the whole picture into memory. */
  public Picture decode() throws IOException {
    Region bounds = getLayout().bounds();
    long bytes = bounds.pixels() * getLayout().planes() * Character.BYTES;
    try (Reservation unused = reserveRead(bounds.width(), bounds.height(), bounds, bytes)) {
      Picture picture = Picture.allocate(getLayout());
      decode(bounds, picture);
      return picture;
    }
  }

  /** Writes every plane of a region, and no other pixel, to a sink. */
  public void decode(Region region, SampleSink sink) throws IOException {
    render(getLayout().width(), getLayout().height(), region, sink);
  }

  /**
   * Renders the picture at {@code width} by {@code height}, and writes {@code region} of that to
   * {@code sink}. Atoms are rendered directly, so a small size costs little; other layers are
   * decoded and resampled.
   */
  public void render(int width, int height, Region region, SampleSink sink) throws IOException {
    Limits.requirePositiveSize(width, height);
    SampleFormat.checkSize(width, height);
    region.checkWithin(width, height);
    try {
      applyOptions().renderRegion(width, height, region, sink);
    } catch (CancellationException e) {
      throw Interrupts.convertCancellation(e);
    } catch (OutOfMemoryError e) {
      throw Limits.convertOutOfMemory("decoding", e);
    }
  }

  /**
   * Decodes the preview, whose layout is {@link ImageInfo#preview}.
   *
   * @throws IllegalStateException if there is none
   */
  public Picture decodePreview() throws IOException {
    SampleLayout preview = decoder.getLayerSet().preview();
    if (preview == null) {
      throw new IllegalStateException("the image has no preview");
    }
    try {
      return applyOptions().renderPreview(preview);
    } catch (OutOfMemoryError e) {
      throw Limits.convertOutOfMemory("decoding the preview", e);
    }
  }

  /**
   * Returns the container, layers and models, for this project's tools that look inside an image.
   *
   * @hidden
   */
  public ImageDecoder inspectImage() {
    return applyOptions();
  }

  /** A caller may change the options after opening, as to supply the dictionary that info names. */
  private ImageDecoder applyOptions() {
    decoder.setSettings(options.toSettings());
    return decoder;
  }

  private SampleLayout getLayout() {
    return decoder.getLayout();
  }
}
