/** The syntax of JPEG files (ITU-T T.81): markers, and Huffman-coded scans in both directions. */
package org.spdi.codec.internal.jpeg.syntax;
