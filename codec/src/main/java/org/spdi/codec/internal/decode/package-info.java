/**
 * Opens an image and composites its layers, with previews and partial reads. It uses no encoder
 * code.
 */
package org.spdi.codec.internal.decode;
