package org.spdi.convert.internal.format.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.List;
import org.spdi.convert.internal.format.Document;
import org.spdi.convert.internal.format.LossReport;
import org.spdi.convert.internal.format.tiff.Subfiles.PageDirectories;

/** Reads TIFF and BigTIFF, and writes TIFF. */
public final class TiffFile {
  private static final List<String> SIGNATURES = List.of("II*\0", "MM\0*", "II+\0", "MM\0+");

  private TiffFile() {}

  /** Returns whether a file starts with a TIFF or BigTIFF header. */
  public static boolean hasSignature(byte[] file) {
    return SIGNATURES.contains(new String(file, 0, Math.min(file.length, 4), ISO_8859_1));
  }

  /** Parses the directories, and rejects camera raw files. Pages are decoded on demand. */
  public static Document openDocument(byte[] file) throws IOException {
    RawFormats.rejectBySignature(file);
    LossReport report = new LossReport();
    DirectoryReader reader = new DirectoryReader(file);
    List<PageDirectories> pages = Subfiles.findPages(reader, report);
    PageDecoder decoder = new PageDecoder(file, reader.getByteOrder(), report);
    return new Document(pages.size(), false, report, index -> decoder.decodePage(pages.get(index)));
  }

  /** Returns a file with all pages and their metadata. */
  public static byte[] writeDocument(Document pages) throws IOException {
    return TiffWriter.write(pages);
  }
}
