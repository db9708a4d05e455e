/**
 * The lossless and near-lossless encoders: selection of tiles, coding methods, sample palettes and
 * predictor weights. The decoder does not depend on this package.
 */
package org.spdi.codec.internal.lossless.search;
