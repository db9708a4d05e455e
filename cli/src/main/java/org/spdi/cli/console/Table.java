package org.spdi.cli.console;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** A text table whose first column is left-aligned, and whose other columns are right-aligned. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  /** Creates a table with a header row. */
  public Table(String... headings) {
    addRow(headings);
  }

  /** Adds a row, which may have fewer cells than there are headings. */
  public void addRow(String... cells) {
    rows.add(List.of(cells));
  }

  /** Returns all rows, starting with the header. */
  public List<List<String>> getRows() {
    return List.copyOf(rows);
  }

  /** Prints the table with its columns aligned. */
  public void printTable(PrintWriter out) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        String padding = " ".repeat(widths[i] - row.get(i).length());
        line.append(i == 0 ? row.get(i) + padding : "  " + padding + row.get(i));
      }
      out.println(Messages.sanitizeText(line.toString()).stripTrailing());
    }
    out.flush();
  }
}
