/**
 * The state that syntax, reconstruction and search share: the tile buffer, the quantizer, and each
 * partition node with its reference samples and entropy context.
 */
package org.spdi.codec.internal.transform.block;
