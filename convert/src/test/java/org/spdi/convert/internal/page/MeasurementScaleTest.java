package org.spdi.convert.internal.page;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

class MeasurementScaleTest {
  private static final SampleLayout LAYOUT = new SampleLayout(2, 1, Colours.GREY, 16, false);

  @Test
  void linearLightIsMeasuredAsSrgb() {
    Picture image = new Picture(LAYOUT);
    image.set(0, 1, 0, 14_027);
    Metadata linear = Metadata.NONE.withGamma(new Metadata.Gamma(Metadata.Gamma.SCALE, List.of()));
    Page page = Page.of(image).withMetadata(linear);
    SampleLayout layout = page.layout();
    Picture mapped =
        Picture.copyOf(MeasurementScale.of(page).mapPage(page).samples(), layout.bounds());
    assertEquals(32_768, mapped.get(0, 1, 0), 8);
  }

  @Test
  void reductionTo8BitsExpandsANarrowRange() {
    Picture image = new Picture(LAYOUT);
    image.set(0, 1, 0, 4095);
    assertEquals(255, PixelConversions.renderOnWhite(Page.of(image)).get(0, 1, 0));
  }
}
