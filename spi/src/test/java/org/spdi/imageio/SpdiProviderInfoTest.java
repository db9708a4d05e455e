package org.spdi.imageio;

import com.twelvemonkeys.imageio.spi.ReaderWriterProviderInfo;
import com.twelvemonkeys.imageio.spi.ReaderWriterProviderInfoTest;

/** TwelveMonkeys' suite for providers. */
class SpdiProviderInfoTest extends ReaderWriterProviderInfoTest {
  @Override
  protected ReaderWriterProviderInfo createProviderInfo() {
    return new SpdiProviderInfo();
  }
}
