/**
 * The headers of the lossless layer: tile size, plane groups and sample palettes. The encoder and
 * the decoder run the same code.
 */
package org.spdi.codec.internal.lossless.syntax;
