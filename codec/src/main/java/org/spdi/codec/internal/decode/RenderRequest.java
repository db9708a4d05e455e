package org.spdi.codec.internal.decode;

import org.spdi.codec.picture.Region;

/**
 * A region of a layer's picture after a progressive pass.
 *
 * @param width the width of the whole rendering, which is the coded one unless the layer scales
 */
record RenderRequest(int pass, int width, int height, Region region) {}
