/** The byte-aligned fields, checksums and tile data that the container and the layers share. */
package org.spdi.codec.internal.bitstream;
