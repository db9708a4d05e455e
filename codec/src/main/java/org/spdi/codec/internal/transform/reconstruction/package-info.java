/**
 * Intra prediction, dequantization and the inverse transform. The forward DCT is here too, since it
 * shares the inverse's tables.
 */
package org.spdi.codec.internal.transform.reconstruction;
