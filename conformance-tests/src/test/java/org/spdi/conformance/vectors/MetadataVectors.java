package org.spdi.conformance.vectors;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.List;
import java.util.Map;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.AncillaryChunk;
import org.spdi.codec.Metadata.Cicp;
import org.spdi.codec.Metadata.Gamma;

/** The metadata of the vectors for section types 14 to 21, by file name. */
final class MetadataVectors {
  static final Map<String, Metadata> BY_NAME =
      Map.of(
          "metadata-gamma",
          Metadata.NONE.withGamma(
              new Gamma(55556, List.of(31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000))),
          "metadata-gamma-hint",
          Metadata.NONE.withGamma(new Gamma(45455, Gamma.SRGB_CHROMATICITIES)),
          "metadata-gamma-linear",
          Metadata.NONE.withGamma(new Gamma(Gamma.SCALE, List.of())),
          "metadata-narrow-range",
          Metadata.NONE.withCicp(new Cicp(9, 16, false)),
          "metadata-payloads",
          Metadata.NONE
              .withIptc("iptc".getBytes(US_ASCII))
              .withExtendedXmp("extended".getBytes(US_ASCII))
              .withPngChunks(
                  List.of(
                      new AncillaryChunk("sBIT", new byte[] {5, 6, 5, 8}, false),
                      new AncillaryChunk("prVt", new byte[0], true))));

  private MetadataVectors() {}
}
