package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.TileGrid;

class ArgumentValidationTest {
  private final Picture picture = TestPictures.createRgb(8, 4);

  @ParameterizedTest
  @ValueSource(ints = {-1, 256, 65536})
  void setRejectsSampleOutOfRange(int sample) {
    assertEquals(
        "sample must be 0 to 255 at depth 8, got " + sample + " in plane 1 at (2, 3)",
        assertThrows(IllegalArgumentException.class, () -> picture.set(1, 2, 3, sample))
            .getMessage());
  }

  @Test
  void writeRejectsSampleOutOfRange() {
    assertThrows(
        IllegalArgumentException.class, () -> picture.write(0, 0, 2, 0, new int[][] {{0, 300}}));
  }

  @ParameterizedTest
  @CsvSource({"0,8,0", "0,-1,1", "0,0,4", "0,0,-1", "3,0,0", "-1,0,0"})
  void accessorsRejectAPositionOutsideTheLayout(int plane, int x, int y) {
    assertThrows(IllegalArgumentException.class, () -> picture.get(plane, x, y));
    assertThrows(IllegalArgumentException.class, () -> picture.set(plane, x, y, 0));
    assertThrows(
        IllegalArgumentException.class, () -> picture.write(x, y, 1, plane, new int[1][1]));
  }

  @Test
  void readRejectsARunThatWrapsToTheNextRow() {
    assertThrows(IllegalArgumentException.class, () -> picture.read(4, 0, 5, new int[3][5]));
  }

  @Test
  void copyOfRejectsARegionOutsideTheSource() {
    assertThrows(
        IllegalArgumentException.class, () -> Picture.copyOf(picture, new Region(6, 0, 4, 2)));
  }

  @ParameterizedTest
  @CsvSource({"0,1,8", "-2,-2,8", "1,1,0", "1,1,17"})
  void constructorRejectsInvalidLayout(int width, int height, int depth) {
    SampleLayout layout = new SampleLayout(width, height, Colours.GREY, depth, false);
    assertThrows(IllegalArgumentException.class, () -> new Picture(layout));
  }

  @Test
  void tileGridRejectsIndexOutOfRange() {
    assertThrows(IllegalArgumentException.class, () -> new TileGrid(8, 8, 4, 4).tile(4));
  }

  @Test
  void renderRejectsAnEmptySize() throws IOException {
    SpdiDecoder decoder =
        SpdiDecoder.open(TestPictures.encodePicture(picture, TestPictures.createLosslessOptions()));
    assertThrows(
        IllegalArgumentException.class,
        () -> decoder.render(0, 0, new Region(0, 0, 1, 1), picture));
  }

  @ParameterizedTest
  @EnumSource
  void encoderRejectsSourceSampleOutOfRange(Mode mode) {
    SampleSource source =
        new SampleSource() {
          @Override
          public SampleLayout layout() {
            return picture.layout();
          }

          @Override
          public void read(int x, int y, int count, int[][] rows) {
            picture.read(x, y, count, rows);
            if (y == 3 && x + count == 8) {
              rows[2][count - 1] = 300;
            }
          }
        };
    EncodeOptions options = new EncodeOptions().mode(mode);
    assertEquals(
        "sample must be 0 to 255 at depth 8, got 300 in plane 2 at (7, 3)",
        assertThrows(IllegalArgumentException.class, () -> SpdiEncoder.encode(source, options))
            .getMessage());
  }
}
