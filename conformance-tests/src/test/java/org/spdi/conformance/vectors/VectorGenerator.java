package org.spdi.conformance.vectors;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.spdi.codec.Dictionary;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Metadata;
import org.spdi.codec.Mode;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.SpdiEncoder;
import org.spdi.codec.internal.container.ContainerWriter;
import org.spdi.codec.internal.container.LayerDescriptor;
import org.spdi.codec.internal.container.LayerType;
import org.spdi.codec.internal.container.Section;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.dictionary.BundledModels;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.internal.lossless.search.OverlayEncoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.CodingParameters;
import org.spdi.codec.internal.transform.TransformHeader;
import org.spdi.codec.internal.transform.block.FilterSettings;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.model.TuneModel;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.Tune;
import org.spdi.dictionaries.BundledParts;

/** Generates the vectors that depend on the bundled models, and records the hashes of both. */
public final class VectorGenerator {
  private static final int MODEL_NUMBER = BundledModels.LATEST_MODEL_NUMBER;
  private static final int MAX_ATTEMPTS = 20_000;

  private final VectorPictures pictures = new VectorPictures();
  private final Random random = new Random(1);
  private final Map<String, byte[]> files = new TreeMap<>();

  private VectorGenerator() throws IOException {}

  /** Adds the vectors that are missing. */
  public static void main(String[] arguments) throws IOException {

    VectorGenerator generator = new VectorGenerator();
    generator.addEncodedVectors(Mode.TRANSFORM, "transform-");
    generator.addEncodedVectors(Mode.ATOMS, "atoms-");
    generator.addTransformVectors();
    generator.addAllShapesVector();
    generator.addRandomLossyVectors();
    generator.addRandomLosslessVector();
    generator.addCombinedVectors();
    generator.addExtensionVector();
    generator.addMetadataVectors();
    Dictionary dictionary = generator.addUserDictionaryVector();
    generator.files.putAll(TransformVectors.createValidFiles(generator.pictures));
    generator.files.putAll(MappingVectors.createValidFiles(generator.pictures));
    for (Map.Entry<String, byte[]> file : MappingVectors.createInvalidFiles().entrySet()) {
      Path path = Vectors.DIRECTORY.resolve("invalid/" + file.getKey() + ".spdi");
      if (!Files.exists(path)) {
        Files.write(path, file.getValue());
      }
    }

    List<String> existingLines = Vectors.readManifest("valid.txt");
    for (Map.Entry<String, byte[]> file : generator.files.entrySet()) {
      Path path = Vectors.DIRECTORY.resolve("valid/" + file.getKey() + ".spdi");
      if (Files.exists(path)) {
        continue;
      } else if (file.getKey().startsWith("user-")) {
        Files.write(Vectors.getDictionaryPath(dictionary.name()), dictionary.toBytes());
      }
      Files.write(path, file.getValue());
    }
    writeManifests(existingLines, Vectors.readManifest("bundled.txt"));
  }

  /** Writes valid.txt and bundled.txt. Existing lines are kept, whatever the decoder returns. */
  private static void writeManifests(List<String> vectorLines, List<String> modelLines)
      throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path file : Vectors.listFiles("valid")) {
      List<String> existing = Vectors.filterLines(file, vectorLines);
      lines.addAll(existing.isEmpty() ? Vectors.describeFile(file) : existing);
    }
    Files.write(Vectors.DIRECTORY.resolve("valid.txt"), lines);
    List<String> hashes = new ArrayList<>(modelLines);
    for (String layer : List.of("transform", "atoms")) {
      String name = layer + " " + MODEL_NUMBER + " ";
      if (modelLines.stream().noneMatch(line -> line.startsWith(name))) {
        hashes.add(name + Vectors.computeSha256(BundledParts.read(layer, MODEL_NUMBER)));
      }
    }
    Files.write(Vectors.DIRECTORY.resolve("bundled.txt"), hashes);
  }

  private void addEncodedVectors(Mode mode, String prefix) throws IOException {
    addVector(prefix + "rgb", pictures.createRgb(100, 76), createOptions(mode).maxBytes(900));
    addVector(
        prefix + "grey",
        pictures.cropCenter(createLayout(67, 35, Colours.GREY, 8)),
        createOptions(mode).maxBytes(300));
    addVector(
        prefix + "neutral", pictures.createGrayAsRgb(24, 20), createOptions(mode).maxBytes(90));
    addVector(
        prefix + "16-bits",
        pictures.cropCenter(createLayout(24, 20, Colours.RGB, 16)),
        createOptions(mode).maxBytes(1500));
    addVector(
        prefix + "3-bits",
        pictures.cropCenter(createLayout(24, 20, Colours.GREY, 3)),
        createOptions(mode));
    addVector(prefix + "one-pixel", pictures.createRgb(1, 1), createOptions(mode));
    addVector(
        prefix + "coarse",
        pictures.createRgb(420, 260),
        createOptions(mode).maxBytes(mode == Mode.ATOMS ? 40 : 600));
    addVector(
        prefix + "saturated",
        pictures.createSaturatedSquares(40, 32),
        createOptions(mode).maxBytes(300));
    addVector(
        prefix + "exact-alpha", pictures.createRgba(40, 40), createOptions(mode).quality(0.5f));
    addVector(
        prefix + "lossy-alpha", pictures.createRgba(40, 32), createOptions(mode).maxBytes(250));
  }

  private void addTransformVectors() throws IOException {
    Picture picture = pictures.createRgb(128, 128);
    EncodeOptions psnr =
        createOptions(Mode.TRANSFORM).tune(Tune.PSNR).effort(EncodeOptions.MAX_EFFORT);
    addVector("transform-psnr", picture, psnr);
    addVector(
        "transform-visual-filtered",
        picture,
        createOptions(Mode.TRANSFORM).quality(0.3f).effort(4));

    // Any byte string is a valid tile, so this one is reused with another header and position.
    byte[] file = encode(pictures.createRgb(64, 64), psnr);
    Section colorSection = ContainerAssembler.extractSection(file, SectionType.COLOUR);
    TransformHeader header =
        TransformHeader.parse(LayerDescriptor.parse(colorSection.header()).header());
    CodingParameters preset = header.parameters();
    CodingParameters explicit =
        new CodingParameters(
            CodingParameters.CUSTOM_PRESET,
            preset.colorMatrix(),
            preset.tuneIndex(),
            preset.quantization(),
            new FilterSettings(true, 12, 20));
    byte[] tile = colorSection.chunks().get(0);
    files.put(
        "transform-tiles-and-spelled-out-tuning",
        ContainerAssembler.createFile(
            picture.layout(),
            createTransformSection(
                new TransformHeader(explicit, header.stepIndex(), 1),
                List.of(tile, tile, tile, tile))));
  }

  /** The encoder rarely selects some shapes, so random tiles are tried until all have occurred. */
  private void addAllShapesVector() throws IOException {
    Set<String> unused = BlockShapeCoverage.listModelShapes(MODEL_NUMBER);
    SampleLayout layout = createLayout(BlockShape.MAX_SIDE, BlockShape.MAX_SIDE, Colours.RGB, 8);
    List<ContainerWriter> images = new ArrayList<>();
    for (int i = 0; !unused.isEmpty(); i++) {
      if (i == MAX_ATTEMPTS) {
        throw new IllegalStateException("no tile has " + unused);
      }
      ContainerWriter image =
          ContainerAssembler.createImage(
              layout, createTransformSection(createHeader(i), List.of(createRandomBytes(200))));
      if (unused.removeAll(
          BlockShapeCoverage.listUsedShapes(
              ContainerAssembler.createFile(List.of(image)), MODEL_NUMBER))) {
        images.add(image);
      }
    }
    files.put("transform-every-shape", ContainerAssembler.createFile(images));
  }

  /** Covers the escape codes and clamps that photographs do not reach. */
  private void addRandomLossyVectors() throws IOException {
    List<ContainerWriter> transforms = new ArrayList<>();
    List<ContainerWriter> atoms = new ArrayList<>();
    LayerDescriptor atomsDescriptor =
        new LayerDescriptor(LayerType.ATOMS, MODEL_NUMBER, 0, new byte[0]);
    for (int i = 0; transforms.size() < 12 || atoms.size() < 12; i++) {
      SampleLayout layout = createLayout(21, 14, i % 2 == 0 ? Colours.RGB : Colours.GREY, 8);
      byte[] bytes = createRandomBytes(90);
      for (int k = 0; k < bytes.length && i % 3 == 0; k++) {
        bytes[k] |= (byte) (random.nextInt(8) == 0 ? 0 : 0xff);
      }
      addIfValid(
          transforms,
          ContainerAssembler.createImage(
              layout, createTransformSection(createHeader(i), List.of(bytes))));
      addIfValid(
          atoms,
          ContainerAssembler.createImage(
              layout,
              ContainerAssembler.createLayerSection(
                  SectionType.COLOUR, atomsDescriptor, List.of(bytes))));
    }
    files.put(
        "transform-arbitrary-bytes", ContainerAssembler.createFile(transforms.subList(0, 12)));
    files.put("atoms-arbitrary-bytes", ContainerAssembler.createFile(atoms.subList(0, 12)));
  }

  private void addRandomLosslessVector() throws IOException {
    List<ContainerWriter> images = new ArrayList<>();
    LayerDescriptor descriptor = LayerDescriptor.ofLossless(new byte[0], false);
    for (int i = 0; images.size() < 32; i++) {
      SampleLayout layout =
          new SampleLayout(21, 14, i % 3 == 0 ? Colours.GREY : Colours.RGB, 3, i % 5 == 0);
      addIfValid(
          images,
          ContainerAssembler.createImage(
              layout,
              ContainerAssembler.createLayerSection(
                  SectionType.COLOUR, descriptor, List.of(createRandomBytes(90)))));
    }
    files.put("exact-arbitrary-bytes", ContainerAssembler.createFile(images));
  }

  private static void addIfValid(List<ContainerWriter> images, ContainerWriter image)
      throws IOException {
    try {
      SpdiDecoder.open(ContainerAssembler.createFile(List.of(image))).decode();
    } catch (FormatException rejected) {
      return;
    }
    images.add(image);
  }

  private void addCombinedVectors() throws IOException {
    Picture indices = pictures.cropCenter(createLayout(32, 24, Colours.PALETTE, 2));
    Palette palette = new Palette(new int[] {0, 0x80ff8000, 0xff0040c0});
    files.put(
        "preview-of-a-translucent-palette",
        SpdiEncoder.encode(
                indices, palette, Metadata.NONE, createOptions(Mode.LOSSLESS).preview(true))
            .toByteArray());
    addVector(
        "transform-preview",
        pictures.createRgb(48, 32),
        createOptions(Mode.TRANSFORM).preview(true));
    addVector(
        "preview",
        pictures.cropCenter(new SampleLayout(210, 16, Colours.RGB, 5, true)),
        createOptions(Mode.LOSSLESS).preview(true));
    files.put(
        "transform-with-alpha-of-atoms",
        ContainerAssembler.createFile(
            pictures.createRgba(40, 32).layout(),
            ContainerAssembler.extractSection(files.get("atoms-lossy-alpha"), SectionType.ALPHA),
            ContainerAssembler.extractSection(
                files.get("transform-lossy-alpha"), SectionType.COLOUR)));

    Picture picture = pictures.createSaturatedSquares(96, 48);
    Section transformSection =
        ContainerAssembler.extractSection(
            encode(picture, createOptions(Mode.TRANSFORM).quality(0.3f)), SectionType.COLOUR);
    for (int maskStart : new int[] {0, 56}) {
      BitSet row = new BitSet();
      row.set(maskStart, 96);
      BitSet[] mask = Stream.generate(() -> row).limit(48).toArray(BitSet[]::new);
      LosslessStream overlay = new OverlayEncoder(picture, 6).encode(mask, Workers.SERIAL);
      files.put(
          maskStart == 0 ? "regions-all-holes" : "regions",
          ContainerAssembler.createFile(
              picture.layout(),
              transformSection,
              ContainerAssembler.createLayerSection(
                  SectionType.REGIONS,
                  LayerDescriptor.ofLossless(overlay.header(), true),
                  overlay.tiles())));
    }
  }

  private void addMetadataVectors() throws IOException {
    for (var vector : MetadataVectors.BY_NAME.entrySet()) {
      files.put(
          vector.getKey(),
          SpdiEncoder.encode(
                  pictures.createRgb(4, 3), null, vector.getValue(), createOptions(Mode.LOSSLESS))
              .toByteArray());
    }
  }

  /** Contains every extension that this version must skip ("Room for growth" in docs/format.md). */
  private void addExtensionVector() throws IOException {
    Picture picture = pictures.createRgb(24, 20);
    byte[] extendedHeader = {1, 0x42, (byte) 0x90, 0, 0, 0x42, (byte) 0x90, 0, 0, 7};
    byte[] image =
        ContainerAssembler.createFile(
            picture.layout(),
            new Section(13, new byte[] {1, 2, 3}, List.of(new byte[] {4, 5}, new byte[0])),
            new Section(SectionType.DENSITY.getCode(), extendedHeader, List.of(new byte[] {6})),
            ContainerAssembler.extractSection(
                encode(picture, createOptions(Mode.TRANSFORM)), SectionType.COLOUR),
            new Section(Integer.MAX_VALUE, new byte[0], List.of(new byte[] {8})));
    files.put("room-for-growth", Arrays.copyOf(image, image.length + 5));
  }

  /** Uses a minimal model: only the superblock shapes, and one tune model. */
  private Dictionary addUserDictionaryVector() throws IOException {
    TransformModel bundled = BundledModels.getTransformModel(MODEL_NUMBER);
    List<Integer> shapeIndices =
        List.of(
            bundled.findShapeIndex(false, BlockShape.MAX_LOG, BlockShape.MAX_LOG),
            bundled.findShapeIndex(true, BlockShape.MAX_LOG, BlockShape.MAX_LOG));
    TuneModel set = bundled.tuneModels.get(0);
    TuneModel reduced =
        new TuneModel(
            shapeIndices.stream().map(set.shapes()::get).toList(),
            set.levelTables(),
            set.filters());
    TransformModel model =
        new TransformModel(
            shapeIndices.stream().map(bundled.shapes::get).toList(), 1, List.of(reduced));
    Dictionary dictionary = Dictionary.of(model.toBytes(), null);
    addVector(
        "user-transform",
        pictures.createRgb(64, 40),
        createOptions(Mode.TRANSFORM).tune(Tune.PSNR).effort(4).dictionary(dictionary));
    return dictionary;
  }

  /** Returns headers that together cover each tune model and a wide range of steps. */
  private TransformHeader createHeader(int index) {
    CodingParameters tuning =
        index / 2 % 2 == 0
            ? CodingParameters.createVisual()
            : CodingParameters.createOrthonormal(random.nextInt(CodingParameters.ANGLE_COUNT));
    return new TransformHeader(
        random.nextBoolean() ? tuning.withAllFilters() : tuning,
        TransformHeader.toStepIndex(1 << random.nextInt(7)),
        1);
  }

  static Section createTransformSection(TransformHeader header, List<byte[]> tiles) {
    return ContainerAssembler.createLayerSection(
        SectionType.COLOUR,
        new LayerDescriptor(LayerType.TRANSFORM, MODEL_NUMBER, 0, header.toBytes()),
        tiles);
  }

  private byte[] createRandomBytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private void addVector(String name, Picture picture, EncodeOptions options) throws IOException {
    files.put(name, encode(picture, options));
  }

  private static byte[] encode(Picture picture, EncodeOptions options) throws IOException {
    return SpdiEncoder.encode(picture, options).toByteArray();
  }

  private static EncodeOptions createOptions(Mode mode) {
    return new EncodeOptions().mode(mode);
  }

  private static SampleLayout createLayout(int width, int height, Colours colorModel, int depth) {
    return new SampleLayout(width, height, colorModel, depth, false);
  }
}
