/**
 * The decoder of the lossless layer (docs/format/exact.md), which also decodes the near-lossless
 * overlay of a mixed picture. A tile is a sequence of plane groups, each coded by the photo model
 * or the screen model.
 */
package org.spdi.codec.internal.lossless;
