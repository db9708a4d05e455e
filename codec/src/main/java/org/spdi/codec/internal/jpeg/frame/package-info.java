/** The geometry and quantized coefficients of a JPEG frame, which all parts of the layer share. */
package org.spdi.codec.internal.jpeg.frame;
