package org.spdi.cli.metrics;

import java.util.Locale;

/** A full-reference quality metric, with its names. Higher scores are better. */
public enum Metric {
  PSNR("psnr_rgb", "PSNR (dB)"),
  MS_SSIM("ms_ssim_db", "MS-SSIM (dB)"),
  SSIMULACRA2("ssimulacra2", "SSIMULACRA 2");

  private final String column;
  private final String label;

  Metric(String column, String label) {
    this.column = column;
    this.label = label;
  }

  /** Returns the metric with this option name or column name, ignoring case. */
  public static Metric parseName(String name) {
    for (Metric metric : values()) {
      if (name.equalsIgnoreCase(metric.getOptionName()) || name.equalsIgnoreCase(metric.column)) {
        return metric;
      }
    }
    throw new IllegalArgumentException("'" + name + "' is not psnr, ms-ssim or ssimulacra2");
  }

  /** Returns the name in options and file names. */
  public String getOptionName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the name of the CSV column. */
  public String getColumnName() {
    return column;
  }

  /** Returns the display name, with its unit. */
  public String getLabel() {
    return label;
  }
}
