package org.spdi.codec.internal.container;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.bitstream.Checksums;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;

/** Lays sections out as an image. It keeps their arrays, and copies none of them. */
public final class ContainerWriter {
  private final byte[] header;
  private final List<byte[]> chunks = new ArrayList<>();
  private final boolean small;
  private final long length;

  /** Takes the sections in the order in which they are to be stored. */
  public ContainerWriter(SampleFormat sampleFormat, List<Section> sections) throws FormatException {
    List<SectionEntry> entries = new ArrayList<>();
    for (Section section : sections) {
      entries.add(section.toEntry());
      chunks.addAll(section.chunks());
    }
    ImageHeader parsed =
        new ImageHeader(
            sampleFormat.layout().width(),
            sampleFormat.layout().height(),
            sampleFormat.getCode(),
            entries);
    parsed.checkSections();
    header = parsed.toBytes();
    Limits.checkLimit(header.length, ImageHeader.MAX_BYTES, "bytes in the header");
    small = parsed.isSmall();
    long sum = (long) header.length + Checksums.CHECKSUM_BYTES;
    for (byte[] chunk : chunks) {
      sum += ImageHeader.getStoredLength(chunk.length, small);
    }
    length = sum;
  }

  /** Returns the image's length, which is the same whether or not another follows. */
  public long getLength() {
    return length;
  }

  /** Writes the image, saying whether another of the same sequence follows. */
  public void writeTo(OutputStream writer, boolean followed) throws IOException {
    byte[] headerBytes = header.clone();
    if (followed) {
      headerBytes[ImageHeader.SIGNATURE_BYTES] |= (byte) ImageHeader.FOLLOWED;
    }
    if (small) {
      FieldWriter smallImage = new FieldWriter().writeBytes(headerBytes);
      for (byte[] chunk : chunks) {
        smallImage.writeBytes(chunk);
      }
      writeChecked(writer, smallImage.toBytes());
      return;
    }
    writeChecked(writer, headerBytes);
    for (byte[] chunk : chunks) {
      if (chunk.length > 0) {
        writeChecked(writer, chunk);
      }
    }
  }

  /** Returns the bytes of a file that holds this image alone. */
  public byte[] toByteArray() {
    ByteArrayOutputStream out = new ByteArrayOutputStream(Math.toIntExact(length));
    try {
      writeTo(out, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private static void writeChecked(OutputStream writer, byte[] bytes) throws IOException {
    writer.write(bytes);
    writer.write(Checksums.computeCrc32c(bytes));
  }
}
