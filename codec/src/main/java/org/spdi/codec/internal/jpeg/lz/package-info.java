/** LZ77 with range coding, for marker segments. Unlike zlib's, its output never varies. */
package org.spdi.codec.internal.jpeg.lz;
