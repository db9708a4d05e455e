/**
 * Entropy coding of the quantized DCT coefficients of a JPEG file, as docs/format/jpeg-model.md
 * specifies. {@link org.spdi.codec.internal.jpeg.model.CoefficientCoder} is the entry point; the
 * other public classes serve the trainer.
 */
package org.spdi.codec.internal.jpeg.model;
