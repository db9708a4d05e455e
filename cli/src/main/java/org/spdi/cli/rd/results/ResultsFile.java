package org.spdi.cli.rd.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.spdi.cli.console.FileException;
import org.spdi.cli.console.NumberFormats;
import org.spdi.cli.metrics.Metric;

/** Results as CSV, which is also read as spreadsheets in any locale save it. */
public final class ResultsFile {
  private static final List<String> COLUMNS =
      List.of(
          "codec",
          "setting",
          "image",
          "pixels",
          "bytes",
          Metric.PSNR.getColumnName(),
          Metric.SSIMULACRA2.getColumnName(),
          "encode_cpu_s",
          "decode_cpu_s",
          Metric.MS_SSIM.getColumnName());

  // The header row, which also determines the delimiter.
  private static final Pattern HEADER_PATTERN =
      Pattern.compile("(?im)^(?:.*([,;\t|]))?[\\h\"]*codec[ \u00a0\"]*(?:([,;\t|]).*)?$");

  // Text that a spreadsheet would evaluate as a formula is prefixed with an apostrophe.
  private static final Pattern FORMULA_PATTERN = Pattern.compile("(?s)'*\\s*[=+\\-@].*");

  private final List<String> columnNames;
  private boolean usesDecimalComma;

  private ResultsFile(CSVRecord columnNames) {
    this.columnNames =
        columnNames.stream()
            .map(name -> normalizeCell(name).toLowerCase(Locale.ROOT).replace(' ', '_'))
            .toList();
  }

  /** Writes results. */
  public static void writeMeasurements(List<Measurement> measurements, OutputStream out)
      throws IOException {
    CSVPrinter csv =
        new CSVPrinter(
            new OutputStreamWriter(out, UTF_8),
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get());
    csv.printRecord(COLUMNS);
    for (Measurement measurement : measurements) {
      csv.printRecord(
          escapeFormula(measurement.codec()),
          escapeFormula(measurement.setting()),
          escapeFormula(measurement.image()),
          measurement.pixels(),
          Math.round(measurement.bpp() * measurement.pixels() / 8),
          formatValue(measurement.getScore(Metric.PSNR), 4),
          formatValue(measurement.getScore(Metric.SSIMULACRA2), 4),
          formatValue(measurement.encodeSeconds(), 5),
          formatValue(measurement.decodeSeconds(), 5),
          formatValue(measurement.getScore(Metric.MS_SSIM), 4));
    }
    csv.flush();
  }

  /** Reads results for single images, or published means with a {@code bpp} column. */
  public static List<Measurement> readMeasurements(Path file) throws FileException {
    try {
      return parseCsv(Files.readString(file).replace("\ufeff", ""));
    } catch (CharacterCodingException e) {
      throw new FileException(file, "is not UTF-8 text; save it as CSV UTF-8");
    } catch (IOException | UncheckedIOException e) {
      throw FileException.of(file, e);
    }
  }

  private static List<Measurement> parseCsv(String text) throws IOException {
    Matcher matcher = HEADER_PATTERN.matcher(text);
    if (!matcher.find() || (matcher.group(1) == null && matcher.group(2) == null)) {
      throw new IOException("has no header row with a 'codec' column");
    }
    long linesAbove = text.substring(0, matcher.start()).lines().count();
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(matcher.group(matcher.group(2) == null ? 1 : 2))
            .setIgnoreEmptyLines(false)
            .setIgnoreSurroundingSpaces(true)
            .get();
    List<CSVRecord> rows = CSVParser.parse(text.substring(matcher.start()), format).getRecords();
    ResultsFile reader = new ResultsFile(rows.get(0));
    reader.checkHeader();
    reader.usesDecimalComma = rows.stream().anyMatch(reader::hasDecimalComma);
    List<Measurement> measurements = new ArrayList<>();
    for (CSVRecord row : rows) {
      // Concatenated files repeat the header row.
      if (!row.stream().allMatch(cell -> normalizeCell(cell).isEmpty())
          && !reader.getCell(row, "codec").equalsIgnoreCase("codec")) {
        try {
          measurements.add(reader.parseRow(row));
        } catch (IllegalArgumentException e) {
          throw new IOException(
              "row " + (linesAbove + row.getRecordNumber()) + ": " + e.getMessage(), e);
        }
      }
    }
    if (measurements.isEmpty()) {
      throw new IOException("has no results");
    }
    return measurements;
  }

  private void checkHeader() throws IOException {
    List<String> requiredColumns =
        hasMeanRows() ? List.of("bpp") : List.of("image", "pixels", "bytes");
    for (String column : requiredColumns) {
      if (!columnNames.contains(column)) {
        throw new IOException("has no '" + column + "' column");
      }
    }
    for (String column : COLUMNS) {
      if (columnNames.indexOf(column) != columnNames.lastIndexOf(column)) {
        throw new IOException("has two '" + column + "' columns");
      }
    }
    if (Arrays.stream(Metric.values())
        .noneMatch(metric -> columnNames.contains(metric.getColumnName()))) {
      throw new IOException("has no psnr_rgb, ssimulacra2 or ms_ssim_db column");
    }
  }

  private boolean hasMeanRows() {
    return !columnNames.contains("image") && !columnNames.contains("bytes");
  }

  private Measurement parseRow(CSVRecord row) {
    if (row.stream().skip(columnNames.size()).anyMatch(cell -> !normalizeCell(cell).isEmpty())) {
      throw new IllegalArgumentException("it has more cells than the header row");
    } else if (!getCell(row, "codec").matches("\\P{Cntrl}+")) {
      throw new IllegalArgumentException("its codec is empty, or has a control character");
    } else if (!hasMeanRows() && getCell(row, "image").isEmpty()) {
      throw new IllegalArgumentException("its image is empty");
    }
    Map<Metric, Double> scores = new EnumMap<>(Metric.class);
    for (Metric metric : Metric.values()) {
      scores.put(metric, getNumber(row, metric.getColumnName()));
    }
    long pixels = hasMeanRows() ? 0 : getCount(row, "pixels");
    double bpp = hasMeanRows() ? getNumber(row, "bpp") : 8.0 * getCount(row, "bytes") / pixels;
    if (!(bpp > 0 && Double.isFinite(bpp))) {
      throw new IllegalArgumentException("bpp must be a positive number, got " + bpp);
    }
    String setting = getCell(row, "setting");
    if (setting.matches("\\d+([.,]\\d+)?")) {
      setting = NumberFormats.formatDecimal(Double.parseDouble(setting.replace(',', '.')));
    }
    return new Measurement(
        getCell(row, "codec"),
        setting.isEmpty() ? Double.toString(bpp) : setting,
        getCell(row, "image"),
        pixels,
        bpp,
        scores,
        getNumber(row, "encode_cpu_s"),
        getNumber(row, "decode_cpu_s"));
  }

  // No score or rate reaches a thousand, so a comma in one is a decimal mark.
  private boolean hasDecimalComma(CSVRecord row) {
    return getCell(row, "bpp").contains(",")
        || Arrays.stream(Metric.values())
            .anyMatch(metric -> getCell(row, metric.getColumnName()).contains(","));
  }

  private long getCount(CSVRecord row, String column) {
    String cell = getCell(row, column);
    String groupedPattern =
        "[1-9]\\d{0,2}([\\h'\u2019" + (usesDecimalComma ? "." : ",") + "]\\d{3})+([.,]0+)?";
    double count =
        cell.matches(groupedPattern)
            ? parseNumber(
                cell.replaceAll("[\\h'\u2019" + (usesDecimalComma ? "." : ",") + "]", ""), column)
            : parseNumber(cell, column);
    if (!(count >= 1 && count < 1e15) || count != Math.rint(count)) {
      throw new IllegalArgumentException(column + " is '" + cell + "', not a positive integer");
    }
    return (long) count;
  }

  private double getNumber(CSVRecord row, String column) {
    return parseNumber(getCell(row, column), column);
  }

  private static double parseNumber(String cell, String column) {
    String text = cell.toLowerCase(Locale.ROOT).replace(',', '.').replace('\u2212', '-');
    if (text.matches("|nan|#?n/?a|null|-")) {
      return Double.NaN;
    } else if (text.matches("inf(inity)?")) {
      return Double.POSITIVE_INFINITY;
    } else if (!text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?")) {
      throw new IllegalArgumentException(column + " is '" + cell + "', not a number");
    }
    return Double.parseDouble(text);
  }

  private String getCell(CSVRecord row, String column) {
    int index = columnNames.indexOf(column);
    String cell = index < 0 || index >= row.size() ? "" : normalizeCell(row.get(index));
    return cell.startsWith("'") && FORMULA_PATTERN.matcher(cell).matches()
        ? cell.substring(1)
        : cell;
  }

  private static String normalizeCell(String cell) {
    return Normalizer.normalize(cell, Normalizer.Form.NFC).replace('\u00a0', ' ').strip();
  }

  private static String escapeFormula(String text) {
    return FORMULA_PATTERN.matcher(text).matches() ? "'" + text : text;
  }

  private static String formatValue(double value, int decimals) {
    return Double.isNaN(value) ? "" : NumberFormats.formatFixed(value, decimals);
  }
}
