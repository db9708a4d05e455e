/** Parsers of Exif, XMP, ICC and IPTC payloads, shared with the plugin and the converter. */
package org.spdi.codec.internal.metadata;
