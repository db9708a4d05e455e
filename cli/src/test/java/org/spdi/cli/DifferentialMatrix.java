package org.spdi.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The shell commands that write the differential test's inputs and decode them independently. */
final class DifferentialMatrix {
  /**
   * One input. The commands run in a directory that contains source.pam, a 16-bit RGBA image.
   *
   * @param writer writes the file {@code input}, or fails if the tool has no such layout
   * @param decoder writes the expected pixels to expected.pam
   * @param tolerance the largest permitted error, in 8-bit levels
   * @param rejection text of the expected error message, or empty if the input must convert
   */
  record Case(
      String format,
      String writer,
      String decoder,
      double tolerance,
      String rejection,
      List<String> options) {}

  private static final String TO_PAM = " -depth 16 pam:expected.pam";
  private static final String MAGICK_DECODER = "convert 'input[0]' -auto-orient" + TO_PAM;
  private static final String OPAQUE = "convert source.pam -alpha off ";

  // ImageMagick scales to 16 bits with an error of up to one level.
  private static final double EXACT = 1.0 / 257;

  private static final List<String> TIFF_TYPES =
      List.of(
          "-alpha off -colorspace Gray -type Grayscale",
          "-colorspace Gray -type GrayscaleAlpha",
          "-alpha off -type TrueColor",
          "-type TrueColorAlpha",
          "-alpha off -colorspace CMYK",
          "-colorspace CMYK -type ColorSeparationAlpha");

  private final List<Case> cases = new ArrayList<>();
  private final Random random;

  private DifferentialMatrix(long seed) {
    random = new Random(seed);
  }

  /** Returns every combination of the main options, each with a random choice of the others. */
  static List<Case> createCases(long seed) {
    DifferentialMatrix matrix = new DifferentialMatrix(seed);
    matrix.addMagickTiffs();
    matrix.addTiffcpLayouts();
    matrix.addFaxTiffs();
    matrix.addJpegTiffs();
    matrix.addYCbCrTiffs();
    matrix.addUnsupportedTiffs();
    matrix.addPngs();
    matrix.addJpegs();
    matrix.addWebps();
    matrix.addGifs();
    matrix.addBmps();
    matrix.addPnms();
    return matrix.cases;
  }

  private void addMagickTiffs() {
    for (String type : TIFF_TYPES) {
      for (int depth : new int[] {1, 2, 4, 6, 8, 10, 12, 14, 16}) {
        for (String endian : List.of("lsb", "msb")) {
          addMagickTiff(type, depth, endian);
        }
      }
    }
    for (int depth : new int[] {8, 16}) {
      for (String type : List.of(TIFF_TYPES.get(1), TIFF_TYPES.get(3))) {
        String options = " -depth " + depth + " -define tiff:alpha=associated tiff:input";
        addCase("TIFF", "convert source.pam " + type + options, MAGICK_DECODER, 1);
      }
      for (int colorCount : new int[] {2, 4, 16, 200}) {
        String options = "-colors " + colorCount + " -depth " + depth + " -type Palette tiff:input";
        addCase("TIFF", OPAQUE + options, MAGICK_DECODER, EXACT);
      }
    }
  }

  private void addMagickTiff(String type, int depth, String endian) {
    boolean grayAlpha = type.endsWith("GrayscaleAlpha");
    if (grayAlpha && depth == 1) {
      // ImageMagick 6 writes these with inverted gray samples.
      return;
    }
    String source =
        "convert source.pam %s -orient %s"
            .formatted(
                type,
                chooseRandomly("TopLeft", "TopLeft", "RightTop", "BottomRight", "LeftBottom"));
    String predictor = " -define tiff:predictor=1";
    String writer =
        "%s -depth %d -define tiff:endian=%s -compress %s %s %s:input"
            .formatted(
                source,
                depth,
                endian,
                chooseRandomly("None", "RLE", "LZW" + predictor, "Zip" + predictor),
                chooseRandomly("", "-define tiff:rows-per-strip=5", "-define tiff:fill-order=lsb"),
                chooseRandomly("tiff", "tiff64"));
    // It misreads its own files with alpha at these depths, so their source is the reference.
    // It truncates twice when it writes them, which loses up to 2 levels.
    if (grayAlpha ? 16 % depth != 0 : type.endsWith("TrueColorAlpha") && depth == 10) {
      addCase("TIFF", writer, source + " -auto-orient" + TO_PAM, 2 * 255.0 / ((1 << depth) - 1));
    } else {
      addCase("TIFF", writer, MAGICK_DECODER, EXACT);
    }
  }

  // tiffcp is lossless, so its own source is the reference.
  private void addTiffcpLayouts() {
    for (String type : TIFF_TYPES) {
      for (int depth : new int[] {8, 16}) {
        for (String compression :
            "none packbits lzw lzw:2 zip zip:2 lzma lzma:2 zstd zstd:2:p22".split(" ", -1)) {
          // tiffcp separates planes correctly only at 8 bits.
          String planes = depth == 8 ? chooseRandomly("-p contig", "-p separate") : "";
          String writer =
              "convert source.pam %s -depth %d -compress None base.tif && tiffcp -c %s %s %s"
                  .formatted(type, depth, compression, planes, chooseTiffcpOptions());
          addCase("TIFF", writer, "convert base.tif" + TO_PAM, EXACT);
        }
      }
    }
  }

  private void addFaxTiffs() {
    for (String compression : "g3:1d g3:1d:fill g3:2d g3:2d:fill g4".split(" ", -1)) {
      for (String content :
          List.of("", "-sample 3000x40!", "-threshold 100%", "-fx '(i+j)%2'", "-fx 'i>j'")) {
        for (String polarity : List.of("min-is-white", "min-is-black")) {
          String writer =
              OPAQUE
                  + content
                  + " -threshold 50% -type Bilevel -depth 1 -compress None base.tif"
                  + " && tiffset -s 262 "
                  + (polarity.equals("min-is-white") ? 0 : 1)
                  + " base.tif && tiffcp -c %s %s".formatted(compression, chooseTiffcpOptions());
          addCase(
              "TIFF", writer, "tiff2rgba base.tif rgba.tif && convert rgba.tif" + TO_PAM, EXACT);
        }
      }
    }
  }

  private void addJpegTiffs() {
    for (String type : List.of(TIFF_TYPES.get(0), TIFF_TYPES.get(2), TIFF_TYPES.get(4))) {
      for (String compression : List.of("jpeg:90", "jpeg:r:60")) {
        for (String segments : List.of("-r 16", "-r 1024", "-t -w 32 -l 16", "-8 -B -r 32")) {
          String writer =
              "convert source.pam %s -depth 8 base.tif && tiffcp -c %s %s base.tif input"
                  .formatted(type, compression, segments);
          addCase("TIFF", writer, "tiffcp -c none input raw.tif && convert raw.tif" + TO_PAM, 3);
        }
      }
    }
  }

  private void addYCbCrTiffs() {
    for (String compression : List.of("None", "LZW", "JPEG")) {
      String writer =
          OPAQUE + "-depth 8 -colorspace YCbCr -compress " + compression + " tiff:input";
      addCase(
          "TIFF",
          writer,
          "tiff2rgba input rgba.tif && convert rgba.tif" + TO_PAM,
          compression.equals("JPEG") ? 3 : 1);
    }
  }

  private void addUnsupportedTiffs() {
    String[][] optionsAndMessages = {
      {"-depth 32", "BitsPerSample"},
      {"-depth 16 -define quantum:format=signed", "signed"},
      {"-depth 16 -define quantum:format=floating-point -compress Zip", "floating-point"},
      {"-depth 32 -define quantum:format=floating-point -compress Zip", "floating-point"},
      {"-depth 8 -compress WebP", "WebP"}
    };
    for (String[] entry : optionsAndMessages) {
      cases.add(
          new Case("TIFF", OPAQUE + entry[0] + " tiff:input", "true", 0, entry[1], List.of()));
    }
  }

  private void addPngs() {
    String binaryAlpha = "-channel A -threshold 50% +channel ";
    for (String interlace : List.of("None", "PNG")) {
      List<String> layouts = new ArrayList<>();
      for (int depth : new int[] {1, 2, 4, 8, 16}) {
        String bits = " -depth " + depth + " -define png:bit-depth=" + depth;
        String gray = "-alpha off -colorspace Gray" + bits + " -define png:color-type=0";
        layouts.add(gray);
        layouts.add(gray + " -transparent " + chooseRandomly("white", "black"));
        if (depth <= 8) {
          String colors = " -colors " + (1 << depth) + " -depth 8 -define png:bit-depth=" + depth;
          layouts.add("-alpha off" + colors + " -type Palette");
          layouts.add(binaryAlpha + colors);
        }
        if (depth >= 8) {
          layouts.add("-alpha off -define png:color-type=2" + bits);
          layouts.add("-colorspace Gray -define png:color-type=4" + bits);
          layouts.add("-define png:color-type=6" + bits);
          layouts.add(binaryAlpha + "-background red -alpha background" + bits);
        }
      }
      for (String layout : layouts) {
        String writer = "convert source.pam %s -strip -interlace %s png:input";
        addCase("PNG", writer.formatted(layout, interlace), MAGICK_DECODER, EXACT);
      }
    }
  }

  private void addJpegs() {
    String decoder = "djpeg input | convert -" + TO_PAM;
    String source = OPAQUE + "-depth 8 ppm:- | cjpeg -outfile input ";
    for (String layout :
        List.of(
            "-grayscale",
            "-grayscale -sample 2x2",
            "-rgb",
            "-sample 1x1",
            "-sample 2x1",
            "-sample 1x2",
            "-sample 2x2",
            "-sample 4x1",
            "-sample 4x2",
            "-sample 3x1",
            "-sample 2x2,2x1,1x1")) {
      for (String coding : List.of("-baseline", "-optimize", "-progressive")) {
        String options =
            chooseRandomly(" -quality 20", " -quality 95") + chooseRandomly("", " -restart 1");
        addCase("JPEG", source + layout + " " + coding + options, decoder, 3);
      }
    }
    cases.add(new Case("JPEG", source + "-arithmetic", decoder, 3, "arithmetic", List.of()));
    for (String sampling : List.of("1x1", "2x2")) {
      String writer = OPAQUE + "-colorspace CMYK -sampling-factor " + sampling + " jpeg:input";
      addCase("JPEG", writer, MAGICK_DECODER, 3);
    }
  }

  private void addWebps() {
    for (String content :
        List.of("-alpha off", "", "-colors 12", "-alpha off -colors 2", "-colorspace Gray")) {
      for (String coding :
          List.of(
              "-lossless -z 0",
              "-lossless -z 6 -exact",
              "-near_lossless 40",
              "-q 0",
              "-q 75 -alpha_method 0",
              "-q 50 -segments 1 -alpha_filter best",
              "-q 90 -nostrong -alpha_q 50",
              "-q 30 -sharpness 5 -f 100 -sharp_yuv")) {
        String writer =
            "convert source.pam %s -depth 8 png32:base.png && cwebp -quiet %s base.png -o input";
        double tolerance = coding.startsWith("-q") ? 3 : EXACT;
        addCase(
            "WebP",
            writer.formatted(content, coding),
            "dwebp input -pam -o expected.pam",
            tolerance);
      }
    }
  }

  private void addGifs() {
    for (String alpha : List.of("-alpha off", "-channel A -threshold 50% +channel")) {
      for (String height : List.of("1", "2", "3", "4", "5", "9", "40")) {
        for (String interlace : List.of("--interlace", "--no-interlace")) {
          String writer =
              "convert source.pam %s -sample '21x%s!' -colors %s gif:- | gifsicle %s -o input"
                  .formatted(alpha, height, chooseRandomly("2", "5", "16", "255"), interlace);
          addCase("GIF", writer, MAGICK_DECODER, EXACT);
        }
      }
      for (String disposal : List.of("none", "background", "previous")) {
        for (String optimization : List.of("-O1", "-O3")) {
          String writer =
              ("convert source.pam %s -colors 60 \\( +clone -region 9x7+2+3 -negate +region \\)"
                      + " \\( +clone -flop \\) gif:- | gifsicle --disposal %s %s -o input")
                  .formatted(alpha, disposal, optimization);
          String decoder = "convert input -coalesce -delete 0-1" + TO_PAM;
          cases.add(new Case("GIF", writer, decoder, EXACT, "", List.of("--frame", "3")));
        }
      }
    }
  }

  private void addBmps() {
    for (String version : List.of("bmp2", "bmp3", "bmp")) {
      for (String layout :
          List.of(
              "-alpha off -type TrueColor",
              "-type TrueColorAlpha",
              "-alpha off -monochrome",
              "-alpha off -colors 16 -type Palette",
              "-alpha off -colors 200 -type Palette -compress None",
              "-alpha off -colors 200 -type Palette -compress RLE")) {
        String writer = "convert source.pam " + layout + " " + version + ":input";
        addCase("BMP", writer, MAGICK_DECODER, EXACT);
      }
    }
    // Decoders widen 5-bit samples by bit replication or by scaling.
    for (String subtype : List.of("RGB555", "RGB565")) {
      addCase("BMP", OPAQUE + "-define bmp:subtype=" + subtype + " bmp:input", MAGICK_DECODER, 1);
    }
  }

  private void addPnms() {
    for (int depth : new int[] {1, 2, 5, 8, 12, 16}) {
      for (String type : List.of("pbm", "pgm", "ppm")) {
        for (String encoding : List.of("", "-compress None ")) {
          String writer = OPAQUE + "-depth " + depth + " " + encoding + type + ":input";
          addCase("PNM", writer, MAGICK_DECODER, EXACT);
        }
      }
      for (String type : TIFF_TYPES.subList(0, 4)) {
        String writer = "convert source.pam " + type + " -depth " + depth + " pam:input";
        addCase("PNM", writer, "pamdepth 65535 input > expected.pam", EXACT);
      }
    }
  }

  private String chooseTiffcpOptions() {
    return String.join(
        " ",
        chooseRandomly("-L", "-B"),
        chooseRandomly("", "-8"),
        chooseRandomly("-f msb2lsb", "-f lsb2msb"),
        chooseRandomly("-r 1", "-r 7", "-r 1000", "-t -w 16 -l 32", "-t -w 256 -l 256"),
        "base.tif input");
  }

  private String chooseRandomly(String... options) {
    return options[random.nextInt(options.length)];
  }

  private void addCase(String format, String writer, String decoder, double tolerance) {
    cases.add(new Case(format, writer, decoder, tolerance, "", List.of()));
  }
}
