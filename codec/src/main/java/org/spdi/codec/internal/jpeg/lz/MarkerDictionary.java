package org.spdi.codec.internal.jpeg.lz;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.spdi.codec.internal.jpeg.syntax.StandardHuffmanTables;

/** The preset dictionary: bytes that are common in marker segments. It is part of the format. */
public final class MarkerDictionary {
  /** The luma and chroma tables of ITU-T T.81, annex K.1, in zigzag order. */
  private static final String QUANTIZATION_TABLES =
      "100b0c0e0c0a100e0d0e1211101318281a181616183123251d283a333d3c3933"
          + "383740485c4e404457453738506d51575f626768673e4d71797064785c656763"
          + "1112121815182f1a1a2f63423842636363636363636363636363636363636363"
          + "6363636363636363636363636363636363636363636363636363636363636363";

  /** Identifiers and names from XMP, Photoshop resources and ICC profiles. */
  private static final String TEXT =
      "http://ns.adobe.com/xap/1.0/\0<?xpacket begin=\"\357\273\277\""
          + " id=\"W5M0MpCehiHzreSzNTczkc9d\"?> <x:xmpmeta xmlns:x=\"adobe:ns:meta/\""
          + " x:xmptk=\"Adobe XMP Core \"> <rdf:RDF"
          + " xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\"> <rdf:Description"
          + " rdf:about=\"\" xmlns:xmp=\"http://ns.adobe.com/xap/1.0/\""
          + " xmlns:dc=\"http://purl.org/dc/elements/1.1/\""
          + " xmlns:photoshop=\"http://ns.adobe.com/photoshop/1.0/\""
          + " xmlns:xmpMM=\"http://ns.adobe.com/xap/1.0/mm/\""
          + " xmlns:stEvt=\"http://ns.adobe.com/xap/1.0/sType/ResourceEvent#\""
          + " xmlns:stRef=\"http://ns.adobe.com/xap/1.0/sType/ResourceRef#\""
          + " xmlns:hdrgm=\"http://ns.adobe.com/hdr-gain-map/1.0/\""
          + " xmlns:Container=\"http://ns.google.com/photos/1.0/container/\""
          + " xmp:CreatorTool=\"Adobe Photoshop \" xmp:CreateDate=\"20\" xmp:ModifyDate=\"20\""
          + " xmp:MetadataDate=\"20\" dc:format=\"image/jpeg\" xmpMM:InstanceID=\"xmp.iid:\""
          + " xmpMM:OriginalDocumentID=\"xmp.did:\"><rdf:Seq><rdf:li xml:lang=\"x-default\">"
          + "</rdf:li></rdf:Seq></rdf:Alt></rdf:Bag></rdf:Description> </rdf:RDF> </x:xmpmeta>"
          + "<?xpacket end=\"w\"?>Photoshop 3.0\0008BIM\4\4ICC_PROFILE\0\1\1mntrRGB XYZ acspAPPL"
          + "descwtptbkptcprtchadrXYZgXYZbXYZrTRCgTRCbTRCmlucenUSparasf32Display P3"
          + "Copyright sRGB IEC61966-2.1Reference Viewing Condition in IEC http://www.iec.ch"
          + "Exif\0\0MM\0*\0\0\0\10Exif\0\0II*\0\10\0\0\0ASCII\0\0\0MPF\0";

  /** An Adobe segment, libjpeg's progressive scan headers, and a JFIF segment after SOI. */
  private static final String SEGMENTS =
      "ffee000e41646f626500640000000001ffdd0004ffdb008400ffc401a2ffc20011080000000003011100021101"
          + "031101ffda000c03010002100310000001ffda0008010100010502ffda0008010301013f01ffda000801"
          + "0201013f01ffda0008010100063f02ffda0008010100013f21ffda000c03010002000300000010ffda00"
          + "08010301013f10ffda0008010201013f10ffda0008010100013f10ffd8ffe000104a4649460001010100"
          + "4800480000ffd8ffe000104a46494600010100000100010000ffdb00430003012200021101031101";

  private static final String BASELINE_SCAN_HEADER = "ffda000c03010002110311003f00";

  private static final byte[] BYTES = createBytes();

  private MarkerDictionary() {}

  /** Returns a copy of the dictionary. */
  public static byte[] getBytes() {
    return BYTES.clone();
  }

  private static byte[] createBytes() {
    HexFormat hex = HexFormat.of();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    writeSrgbCurve(out);
    byte[] tables = hex.parseHex(QUANTIZATION_TABLES);
    for (int quality = 5; quality <= 100; quality += quality < 70 ? 5 : 1) {
      int percent = quality < 50 ? 5000 / quality : 200 - 2 * quality;
      for (int i = 0; i < tables.length; i++) {
        if (i % 64 == 0) {
          out.writeBytes(new byte[] {-1, (byte) 0xdb, 0, 67, (byte) (i / 64)});
        }
        out.write(Math.max(1, Math.min(255, (tables[i] * percent + 50) / 100)));
      }
      out.writeBytes(hex.parseHex("ffc0001108"));
    }
    out.writeBytes(TEXT.getBytes(StandardCharsets.ISO_8859_1));
    out.writeBytes(hex.parseHex(SEGMENTS));
    out.writeBytes(StandardHuffmanTables.getSegments());
    out.writeBytes(hex.parseHex(BASELINE_SCAN_HEADER));
    return out.toByteArray();
  }

  /** Writes the sRGB transfer function as the 1,024 entries that common ICC profiles have. */
  private static void writeSrgbCurve(ByteArrayOutputStream out) {
    for (int i = 0; i < 1024; i++) {
      double x = i / 1023.0;
      double linear = x <= 0.04045 ? x / 12.92 : StrictMath.pow((x + 0.055) / 1.055, 2.4);
      int entry = (int) Math.round(65535 * linear);
      out.write(entry >> 8);
      out.write(entry);
    }
  }
}
