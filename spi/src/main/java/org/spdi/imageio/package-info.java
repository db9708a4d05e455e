/**
 * The ImageIO plugin for the format "spdi". ImageIO discovers it as a service; its classes are
 * needed only for the settings of {@link org.spdi.imageio.SpdiImageWriteParam} and {@link
 * org.spdi.imageio.SpdiImageReadParam}, and for {@link org.spdi.imageio.SpdiImageMetadata}.
 */
package org.spdi.imageio;
