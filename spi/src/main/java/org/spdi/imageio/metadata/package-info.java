/** Parses metadata payloads, and maps metadata to ImageIO's trees. Not part of the public API. */
package org.spdi.imageio.metadata;
