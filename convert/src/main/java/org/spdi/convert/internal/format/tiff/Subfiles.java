package org.spdi.convert.internal.format.tiff;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.convert.internal.format.LossReport;

/** Classifies the images of a file as pages, transparency masks and reduced-resolution copies. */
final class Subfiles {
  private static final int REDUCED_RESOLUTION_FLAG = 1;
  private static final int MASK_FLAG = 4;
  private static final int OLD_REDUCED_RESOLUTION_TYPE = 2;
  private static final int MAX_NESTING = 8;

  /**
   * The directories of one page.
   *
   * @param thumbnail a preceding thumbnail, which holds the page's metadata in TIFF/EP
   * @param chainIndex the index of {@code image} in the main chain, or -1 for a SubIFD
   */
  record PageDirectories(
      TiffDirectory image,
      @Nullable TiffDirectory mask,
      @Nullable TiffDirectory thumbnail,
      int chainIndex) {}

  private record Subfile(TiffDirectory directory, @Nullable TiffDirectory parent, int chainIndex) {}

  private Subfiles() {}

  /** Returns the pages, and reports every subfile that is not part of one. */
  static List<PageDirectories> findPages(DirectoryReader reader, LossReport report)
      throws IOException {
    List<Subfile> subfiles = new ArrayList<>();
    List<TiffDirectory> chain = reader.readMainChain();
    for (int i = 0; i < chain.size(); i++) {
      collectSubfiles(reader, new Subfile(chain.get(i), null, i), 0, subfiles);
    }
    if (subfiles.isEmpty() || reader.isTruncated()) {
      throw new EOFException();
    }
    List<PageDirectories> pages = new ArrayList<>();
    for (Subfile subfile : subfiles) {
      TiffDirectory directory = subfile.directory();
      if (isMask(directory)) {
        if (!isReduced(directory) && !attachMask(directory, pages)) {
          report.addDropped("a TIFF mask subfile that matches no page");
        }
      } else if (isReduced(directory) || isSmallerThanParent(subfile)) {
        if (subfiles.size() > 1) {
          report.addDropped("reduced-resolution TIFF subfiles");
        }
      } else {
        TiffDirectory first = pages.isEmpty() ? chain.get(0) : directory;
        TiffDirectory owner = subfile.parent() != null ? subfile.parent() : first;
        pages.add(
            new PageDirectories(
                directory, null, isReduced(owner) ? owner : null, subfile.chainIndex()));
      }
    }
    return pages.isEmpty() ? List.of(selectLargestSubfile(subfiles)) : pages;
  }

  private static void collectSubfiles(
      DirectoryReader reader, Subfile subfile, int nesting, List<Subfile> subfiles)
      throws IOException {
    if (nesting > MAX_NESTING) {
      throw new IOException("TIFF SubIFDs must nest at most " + MAX_NESTING + " levels deep");
    }
    RawFormats.rejectByTags(subfile.directory());
    subfiles.add(subfile);
    for (double offset : subfile.directory().getNumbers(TiffTag.SUB_IFDS)) {
      for (TiffDirectory child : reader.readChain((long) offset)) {
        collectSubfiles(reader, new Subfile(child, subfile.directory(), -1), nesting + 1, subfiles);
      }
    }
  }

  // A level that was extracted from a pyramid keeps its flag. A camera's file with only a thumbnail
  // has its sensor data in a private structure.
  private static PageDirectories selectLargestSubfile(List<Subfile> subfiles) throws IOException {
    if (subfiles.get(0).directory().containsTag(TiffTag.MAKE)) {
      throw RawFormats.createException("a camera's TIFF with only reduced-resolution subfiles");
    }
    Subfile largest =
        subfiles.stream()
            .max(Comparator.comparingLong(subfile -> countPixels(subfile.directory())))
            .orElseThrow();
    return new PageDirectories(largest.directory(), null, null, largest.chainIndex());
  }

  private static boolean attachMask(TiffDirectory mask, List<PageDirectories> pages) {
    if (pages.isEmpty()) {
      return false;
    }
    PageDirectories page = pages.get(pages.size() - 1);
    boolean matches =
        page.mask() == null
            && mask.getInt(TiffTag.IMAGE_WIDTH, 0) == page.image().getInt(TiffTag.IMAGE_WIDTH, 0)
            && countPixels(mask) == countPixels(page.image());
    if (matches) {
      pages.set(
          pages.size() - 1,
          new PageDirectories(page.image(), mask, page.thumbnail(), page.chainIndex()));
    }
    return matches;
  }

  private static boolean isMask(TiffDirectory directory) {
    return (directory.getInt(TiffTag.NEW_SUBFILE_TYPE, 0) & MASK_FLAG) != 0
        || directory.getInt(TiffTag.PHOTOMETRIC_INTERPRETATION, -1) == Photometric.MASK.code;
  }

  private static boolean isReduced(TiffDirectory directory) {
    return (directory.getInt(TiffTag.NEW_SUBFILE_TYPE, 0) & REDUCED_RESOLUTION_FLAG) != 0
        || directory.getInt(TiffTag.SUBFILE_TYPE, 1) == OLD_REDUCED_RESOLUTION_TYPE;
  }

  private static boolean isSmallerThanParent(Subfile subfile) {
    TiffDirectory parent = subfile.parent();
    return parent != null && countPixels(subfile.directory()) < countPixels(parent);
  }

  private static long countPixels(TiffDirectory directory) {
    return (long) directory.getInt(TiffTag.IMAGE_WIDTH, 0)
        * directory.getInt(TiffTag.IMAGE_LENGTH, 0);
  }
}
