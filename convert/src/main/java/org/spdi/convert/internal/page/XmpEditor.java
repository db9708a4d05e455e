package org.spdi.convert.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.adobe.internal.xmp.XMPConst;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMeta;
import com.adobe.internal.xmp.XMPMetaFactory;
import com.adobe.internal.xmp.options.ParseOptions;
import com.adobe.internal.xmp.options.SerializeOptions;

/** Edits XMP packets. A packet that needs no change, or is malformed, keeps its bytes. */
final class XmpEditor {
  private static final String ORIENTATION = "Orientation";

  // XMPCore's own wrapper names a toolkit version that depends on how its jar is packaged.
  private static final String HEADER =
      "<?xpacket begin=\"\ufeff\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n<x:xmpmeta xmlns:x=\"adobe:ns:meta/\">\n";
  private static final String TRAILER = "</x:xmpmeta>\n<?xpacket end=\"w\"?>";

  private XmpEditor() {}

  /** Returns the packet with {@code tiff:Orientation} set to 1, if it has that property. */
  static byte[] resetOrientation(byte[] packet) {
    try {
      XMPMeta xmp =
          XMPMetaFactory.parseFromBuffer(packet, new ParseOptions().setOmitNormalization(true));
      String orientation = xmp.getPropertyString(XMPConst.NS_TIFF, ORIENTATION);
      if (orientation == null || orientation.equals("1")) {
        return packet;
      }
      xmp.setPropertyInteger(XMPConst.NS_TIFF, ORIENTATION, 1);
      SerializeOptions options =
          new SerializeOptions()
              .setUseCompactFormat(true)
              .setOmitPacketWrapper(true)
              .setOmitXmpMetaElement(true);
      return (HEADER + XMPMetaFactory.serializeToString(xmp, options) + TRAILER).getBytes(UTF_8);
    } catch (XMPException e) {
      // No reader gets an orientation from a malformed packet.
      return packet;
    }
  }
}
