package org.spdi.convert.internal.format;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Collects what the conversion of one input loses. A reader passes every chunk, segment or tag
 * through {@link #parseOrReport}, so that an element is reported unless some code claims it.
 */
public final class LossReport {
  // Bounds the length of the message for a file with thousands of unknown elements.
  private static final int MAX_LISTED_ELEMENTS = 20;

  /** Parses one element of an input. */
  public interface ElementParser {
    /** Returns true only if the element is carried over or applied to the pixels. */
    boolean parseElement() throws IOException;
  }

  private final Set<String> dropped = new LinkedHashSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  /** Runs {@code parser}, and reports the element if it is unclaimed or truncated. */
  public void parseOrReport(String elementName, ElementParser parser) throws IOException {
    try {
      if (!parser.parseElement()) {
        addDropped(elementName);
      }
    } catch (EOFException e) {
      addDropped("damaged " + elementName);
    }
  }

  /** Reports an element of the input that the output does not contain. */
  public synchronized void addDropped(String elementName) {
    dropped.add(elementName);
  }

  /** Reports anything else, such as a decoder's warning or a lossy change to the samples. */
  public synchronized void addWarning(String message) {
    warnings.add(message);
  }

  /** Returns one message that lists the dropped elements, if any, and then the warnings. */
  public synchronized List<String> getMessages() {
    List<String> messages = new ArrayList<>();
    if (!dropped.isEmpty()) {
      int unlistedCount = dropped.size() - MAX_LISTED_ELEMENTS;
      messages.add(
          "not carried over: "
              + String.join(", ", dropped.stream().limit(MAX_LISTED_ELEMENTS).toList())
              + (unlistedCount > 0 ? " and " + unlistedCount + " more" : ""));
    }
    messages.addAll(warnings);
    return messages;
  }
}
