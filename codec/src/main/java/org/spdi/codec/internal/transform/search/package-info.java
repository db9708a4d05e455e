/**
 * The encoder of the transform layer: adaptive quantization, the rate-distortion search of
 * partitions and modes, and trellis quantization. The decoder does not use it.
 */
package org.spdi.codec.internal.transform.search;
