/**
 * Converts and reads image files with their orientation, color space and metadata, as {@code spdi
 * convert} does. Start at {@link org.spdi.convert.ImageConverter}.
 */
package org.spdi.convert;
