package org.spdi.cli.console;

import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import org.spdi.codec.work.Progress;

/** A one-line progress bar, which is drawn only if standard error is a terminal. */
public final class ProgressBar implements Progress, AutoCloseable {
  private static final String CLEAR_LINE = "\r\033[K";
  private static final int BAR_WIDTH = 24;
  private static final long INITIAL_DELAY_MILLIS = 400;
  private static final long REDRAW_INTERVAL_MILLIS = 100;

  private final PrintWriter err;
  private final boolean terminal;
  private final long startNanos = System.nanoTime();
  private String label;
  private float fraction;
  private long nextRedrawMillis = INITIAL_DELAY_MILLIS;
  private boolean isVisible;

  /** Creates a bar and starts its timer. */
  public ProgressBar(PrintWriter err, String label) {
    this.err = err;
    this.label = label;
    terminal = isTerminal();
  }

  // Only the launcher can detect whether standard error alone is a terminal. Without it, the
  // console
  // is the best indicator, except in JDK 22 to 24, where it is non-null even in a pipe.
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal() {
    String property = System.getProperty("spdi.terminal");
    int jdk = Runtime.version().feature();
    return property != null
        ? property.equals("true")
        : (jdk < 22 || jdk > 24) && System.console() != null;
  }

  /** Replaces the text in front of the bar. */
  public synchronized void setLabel(String text) {
    label = text;
    advanced(fraction);
  }

  @Override
  public synchronized void advanced(float completedFraction) {
    fraction = Math.min(1, Math.max(fraction, completedFraction));
    long elapsedMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    if (!terminal || elapsedMillis < nextRedrawMillis) {
      return;
    }
    nextRedrawMillis = elapsedMillis + REDRAW_INTERVAL_MILLIS;
    StringBuilder line = new StringBuilder(CLEAR_LINE).append(label);
    if (fraction > 0) {
      int filled = Math.round(fraction * BAR_WIDTH);
      line.append(" [").append("#".repeat(filled)).append("-".repeat(BAR_WIDTH - filled));
      line.append("] ").append((int) (100 * fraction)).append('%');
      line.append(", ")
          .append(formatDuration(elapsedMillis * (1 - fraction) / fraction / 1000))
          .append(" left");
    }
    err.print(line);
    err.flush();
    isVisible = true;
  }

  /** Prints an error or a warning above the bar. */
  public synchronized void printMessage(String message) {
    clearLine();
    Messages.printMessage(err, message);
  }

  @Override
  public synchronized void close() {
    clearLine();
  }

  private void clearLine() {
    if (isVisible) {
      err.print(CLEAR_LINE);
      err.flush();
      isVisible = false;
    }
  }

  private static String formatDuration(float seconds) {
    return seconds < 100 ? (int) Math.ceil(seconds) + " s" : Math.round(seconds / 60) + " min";
  }
}
