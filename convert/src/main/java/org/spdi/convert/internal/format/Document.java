package org.spdi.convert.internal.format;

import java.io.IOException;
import org.spdi.convert.internal.page.Page;

/**
 * The pages or frames of one file, each decoded on demand.
 *
 * @param report the losses of this input, to which its reader and the output's writer add
 */
public record Document(int count, boolean animated, LossReport report, PageSource pages) {
  /** Decodes pages. */
  public interface PageSource {
    /** Returns the page at a zero-based index. */
    Page readPage(int index) throws IOException;
  }

  /** Creates a document of still pages with an empty report. */
  public static Document of(int count, PageSource pages) {
    return new Document(count, false, new LossReport(), pages);
  }

  /** Returns the page at a zero-based index. */
  public Page readPage(int index) throws IOException {
    return pages.readPage(index);
  }

  /** Returns a document with the same count and report, whose pages come from {@code source}. */
  public Document withPages(PageSource source) {
    return new Document(count, animated, report, source);
  }

  /** Returns a document of the page at {@code index} alone, with the same report. */
  public Document selectPage(int index) {
    return new Document(1, false, report, unused -> readPage(index));
  }
}
