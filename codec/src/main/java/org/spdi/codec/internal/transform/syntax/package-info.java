/**
 * The bitstream syntax of a tile: partitions, modes and quantized levels. The encoder and the
 * decoder run the same code.
 */
package org.spdi.codec.internal.transform.syntax;
