/** The JPEG layer, which stores a JPEG file reversibly: its chunks, and their decoder. */
package org.spdi.codec.internal.jpeg;
