package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.spdi.codec.Metadata.Cicp;
import org.spdi.codec.Metadata.Gamma;
import org.spdi.codec.internal.container.Section;
import org.spdi.codec.internal.section.MetadataSections;

/** Release 1.0.0 reads section type 10 and skips odd types, and rejects types 14 and 16. */
class ColorSectionsTest {
  private static List<Integer> listSectionTypes(Metadata metadata) throws IOException {
    return MetadataSections.createSections(metadata).stream().map(Section::code).toList();
  }

  private static Metadata createGamma(int exponent) {
    return Metadata.NONE.withGamma(new Gamma(exponent, List.of()));
  }

  @Test
  void requiresGammaThatDeterminesTheColors() throws IOException {
    assertEquals(List.of(14), listSectionTypes(createGamma(55556)));
  }

  @Test
  void makesSrgbGammaOptional() throws IOException {
    assertEquals(List.of(17), listSectionTypes(createGamma(45455)));
  }

  @Test
  void makesOverriddenGammaOptional() throws IOException {
    assertEquals(List.of(17, 8), listSectionTypes(createGamma(55556).withIcc(new byte[1])));
  }

  @Test
  void restatesLinearGammaAsCodePoints() throws IOException {
    assertEquals(List.of(10, 17), listSectionTypes(createGamma(Gamma.SCALE)));
  }

  @Test
  void requiresNarrowRange() throws IOException {
    assertEquals(List.of(10, 16), listSectionTypes(Metadata.NONE.withCicp(new Cicp(1, 13, false))));
  }
}
