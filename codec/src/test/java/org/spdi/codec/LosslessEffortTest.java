package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.codec.TestPictures.assertSamePicture;
import static org.spdi.codec.TestPictures.createLosslessOptions;
import static org.spdi.codec.TestPictures.decodePicture;
import static org.spdi.codec.TestPictures.encodePicture;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

class LosslessEffortTest {
  static List<Picture> createImages() throws IOException {
    return List.of(
        TestPictures.createRgb(1, 1),
        TestPictures.loadPhotograph(270, 40),
        TestPictures.createDisk(48, true),
        TestPictures.createDisk(48, false),
        TestPictures.createWaves(new SampleLayout(20, 300, Colours.GREY, 16, true)),
        TestPictures.createWaves(new SampleLayout(30, 30, Colours.CMYK, 8, true)),
        TestPictures.createWaves(new SampleLayout(260, 30, Colours.GREY, 1, false)));
  }

  @ParameterizedTest
  @MethodSource("createImages")
  void higherEffortIsLosslessAndNeverLarger(Picture image) throws IOException {
    int previousLength = encodePicture(image, createLosslessOptions().effort(3)).length;
    for (int effort = 4; effort <= 5; effort++) {
      byte[] file = encodePicture(image, createLosslessOptions().effort(effort));
      assertSamePicture(image, decodePicture(file));
      assertTrue(file.length <= previousLength);
      previousLength = file.length;
    }
  }

  @Test
  void effort5IsSmallerOnAPhotograph() throws IOException {
    Picture image = TestPictures.loadPhotograph(300, 200);
    assertTrue(
        encodePicture(image, createLosslessOptions().effort(5)).length
            < encodePicture(image, createLosslessOptions()).length);
  }
}
