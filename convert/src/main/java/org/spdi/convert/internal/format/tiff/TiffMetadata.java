package org.spdi.convert.internal.format.tiff;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.internal.metadata.PhotoshopResources;
import org.spdi.convert.internal.format.LossReport;
import org.spdi.convert.internal.format.tiff.Subfiles.PageDirectories;

/**
 * Converts between a directory's tags and a page's metadata. Exif data is itself a TIFF directory,
 * so it holds every tag that has no more specific representation.
 */
final class TiffMetadata {
  private static final int UNIT_NONE = 1;
  private static final int UNIT_INCH = 2;
  private static final int UNIT_CENTIMETER = 3;
  private static final int IPTC_TAG_MARKER = 0x1c;
  private static final int RESOLUTION_DENOMINATOR = 10_000;

  private TiffMetadata() {}

  /** Returns a page's metadata, and reports each tag that is neither in it nor applied. */
  static Metadata read(PageDirectories page, ByteOrder order, LossReport report)
      throws IOException {
    TiffDirectory tags = new TiffDirectory();
    TiffDirectory thumbnail = page.thumbnail();
    if (thumbnail != null) {
      copyTags(thumbnail, tags, report);
    }
    copyTags(page.image(), tags, report);
    Metadata metadata =
        Metadata.NONE
            .withIcc(tags.getBytes(TiffTag.ICC_PROFILE))
            .withXmp(tags.getBytes(TiffTag.XMP))
            .withIptc(readIptc(tags, report))
            .withDensity(readDensity(page.image()));
    tags.fields.keySet().removeIf(tag -> TiffTag.getRole(tag) != TiffTag.Role.EXIF);
    int defaultTagCount = tags.getInt(TiffTag.ORIENTATION, 0) == 1 ? 1 : 0;
    if (tags.fields.size() == defaultTagCount && tags.children.isEmpty()) {
      return metadata;
    }
    // Exif data without a resolution implies 72 dpi.
    Metadata.Density density = metadata.density();
    if (density != null) {
      putDensity(tags, density);
    }
    DirectoryWriter writer = new DirectoryWriter(order, MakerNotes.findMakerNote(tags));
    writer.appendDirectory(tags, report);
    return metadata.withExif(writer.toBytes());
  }

  /** Returns the tags that store {@code metadata}, whose parsed Exif data is {@code exif}. */
  static TiffDirectory createTags(Metadata metadata, TiffDirectory exif, LossReport report) {
    TiffDirectory tags = new TiffDirectory();
    copyTags(exif, tags, report);
    putBytes(tags, TiffTag.XMP, TiffField.BYTE, metadata.xmp());
    putBytes(tags, TiffTag.IPTC, TiffField.UNDEFINED, metadata.iptc());
    // A profile inside Exif data does not describe the page's samples.
    tags.fields.remove(TiffTag.ICC_PROFILE.id);
    putBytes(tags, TiffTag.ICC_PROFILE, TiffField.UNDEFINED, metadata.icc());

    // JFIF often has only an aspect ratio where Exif has the resolution.
    Metadata.Density density = metadata.density();
    if ((density != null && density.absolute()) || readDensity(exif) == null) {
      putDensity(tags, density == null ? new Metadata.Density(1, 1, false) : density);
    } else if (density != null && density.horizontal() != density.vertical()) {
      putDensity(tags, density);
    }
    return tags;
  }

  private static void copyTags(TiffDirectory source, TiffDirectory target, LossReport report) {
    reportInvalidTags(source, report);
    target.children.putAll(source.children);
    source.fields.forEach(
        (tag, field) -> {
          TiffTag.Role role = TiffTag.getRole(tag);
          if (role == TiffTag.Role.EXIF || role == TiffTag.Role.METADATA) {
            target.fields.put(tag, field);
          } else if (role == TiffTag.Role.UNSUPPORTED && !isFullSampleRange(source, tag, field)) {
            report.addDropped("TIFF " + TiffTag.describeTag(tag));
          }
        });
    // Other readers accept only the specified type.
    if (target.containsTag(TiffTag.ORIENTATION)) {
      target.putShorts(TiffTag.ORIENTATION, target.getInt(TiffTag.ORIENTATION, 1));
    }
  }

  private static void reportInvalidTags(TiffDirectory directory, LossReport report) {
    directory.invalidTags.forEach(tag -> report.addDropped("invalid " + TiffTag.describeTag(tag)));
    directory.children.values().forEach(child -> reportInvalidTags(child, report));
  }

  // A tag that states its default value carries no information.
  private static boolean isFullSampleRange(TiffDirectory directory, int tag, TiffField field) {
    boolean min = tag == TiffTag.MIN_SAMPLE_VALUE.id || tag == TiffTag.S_MIN_SAMPLE_VALUE.id;
    boolean max = tag == TiffTag.MAX_SAMPLE_VALUE.id || tag == TiffTag.S_MAX_SAMPLE_VALUE.id;
    int expected = min ? 0 : (1 << directory.getInt(TiffTag.BITS_PER_SAMPLE, 1)) - 1;
    return (min || max) && Arrays.stream(field.getNumbers()).allMatch(value -> value == expected);
  }

  private static byte @Nullable [] readIptc(TiffDirectory tags, LossReport report) {
    byte[] resources = tags.getBytes(TiffTag.PHOTOSHOP_RESOURCES);
    byte[] embedded =
        resources == null ? null : PhotoshopResources.extractIptc(resources, report::addDropped);
    TiffField field = tags.getField(TiffTag.IPTC);
    if (field == null) {
      return embedded;
    }
    // The tag's type is usually LONG, and libtiff then swaps its bytes with the file's order.
    byte[] iptc = field.toBytes();
    for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
      if (iptc[0] != IPTC_TAG_MARKER && field.toBytes(order)[0] == IPTC_TAG_MARKER) {
        iptc = field.toBytes(order);
      }
    }
    int length = embedded == null ? 0 : Math.min(embedded.length, iptc.length);
    if (embedded != null && !Arrays.equals(embedded, 0, length, iptc, 0, length)) {
      report.addDropped("a second, different IPTC record in the Photoshop resources");
    }
    return iptc;
  }

  private static Metadata.@Nullable Density readDensity(TiffDirectory tags) {
    int unit = tags.getInt(TiffTag.RESOLUTION_UNIT, UNIT_INCH);
    double unitsPerInch = unit == UNIT_CENTIMETER ? 2.54 : 1;
    float horizontal = (float) (tags.getNumbers(TiffTag.X_RESOLUTION, 0)[0] * unitsPerInch);
    float vertical = (float) (tags.getNumbers(TiffTag.Y_RESOLUTION, 0)[0] * unitsPerInch);
    boolean absolute = unit == UNIT_INCH || unit == UNIT_CENTIMETER;
    boolean valid = horizontal > 0 && vertical > 0 && Float.isFinite(horizontal + vertical);
    return valid && (absolute || horizontal != vertical)
        ? new Metadata.Density(horizontal, vertical, absolute)
        : null;
  }

  private static void putDensity(TiffDirectory tags, Metadata.Density density) {
    tags.putField(TiffTag.X_RESOLUTION, toRational(density.horizontal()));
    tags.putField(TiffTag.Y_RESOLUTION, toRational(density.vertical()));
    tags.putShorts(TiffTag.RESOLUTION_UNIT, density.absolute() ? UNIT_INCH : UNIT_NONE);
  }

  private static TiffField toRational(double value) {
    int denominator = (int) Math.max(1, Math.min(RESOLUTION_DENOMINATOR, (1 << 30) / value));
    return TiffField.of(TiffField.RATIONAL, (int) (value * denominator + 0.5), denominator);
  }

  private static void putBytes(TiffDirectory tags, TiffTag tag, int type, byte @Nullable [] bytes) {
    if (bytes != null) {
      tags.putField(tag, TiffField.ofBytes(type, bytes));
    }
  }
}
