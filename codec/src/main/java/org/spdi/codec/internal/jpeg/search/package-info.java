/** The encoder of the JPEG layer. The decoder does not depend on this package. */
package org.spdi.codec.internal.jpeg.search;
