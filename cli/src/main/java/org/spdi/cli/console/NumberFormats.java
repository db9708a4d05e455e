package org.spdi.cli.console;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Locale-independent number formatting. */
public final class NumberFormats {
  private NumberFormats() {}

  /** Formats {@code value} with {@code decimals} fraction digits, or as nan, inf or -inf. */
  public static String formatFixed(double value, int decimals) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP).toPlainString()
        : Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  }

  /** Formats a finite value with up to six fraction digits and no trailing zeros. */
  public static String formatDecimal(double value) {
    return new BigDecimal(formatFixed(value, 6)).stripTrailingZeros().toPlainString();
  }

  /** Formats a non-negative count with thousands separators. */
  public static String formatCount(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int index = digits.length() - 3; index > 0; index -= 3) {
      digits.insert(index, ',');
    }
    return digits.toString();
  }

  /** Formats a count followed by {@code noun}, which is pluralized unless the count is 1. */
  public static String formatCount(long value, String noun) {
    return formatCount(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** Formats a percentage with an explicit sign. */
  public static String formatPercentChange(double percent) {
    return (percent > -0.05 ? "+" : "") + formatFixed(percent, 1) + "%";
  }
}
