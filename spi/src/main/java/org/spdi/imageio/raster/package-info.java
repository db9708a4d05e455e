/** Resolves color spaces, and maps AWT images to planar rows. Not part of the public API. */
package org.spdi.imageio.raster;
