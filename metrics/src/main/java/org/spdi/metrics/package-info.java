/**
 * Full-reference image quality metrics and the Bjontegaard delta rate.
 *
 * <p>{@link org.spdi.metrics.Psnr}, {@link org.spdi.metrics.MsSsim} and {@link
 * org.spdi.metrics.Ssimulacra2} compare two {@link org.spdi.metrics.ImageRows}. They run on the
 * calling thread, may be called concurrently, and use memory proportional to the image width.
 * {@link org.spdi.metrics.BdRate} compares two {@link org.spdi.metrics.RateCurve}s.
 */
package org.spdi.metrics;
