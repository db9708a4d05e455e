/** Reads and writes TIFF, and converts between its tags and Exif data. */
package org.spdi.convert.internal.format.tiff;
