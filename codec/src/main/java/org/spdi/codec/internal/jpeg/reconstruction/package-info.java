/** Pixels from JPEG coefficients, equal to libjpeg-turbo's with its accurate inverse DCT. */
package org.spdi.codec.internal.jpeg.reconstruction;
