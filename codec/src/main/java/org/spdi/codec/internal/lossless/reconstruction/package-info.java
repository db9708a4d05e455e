/** The pixel buffer of a lossless tile, and the conversion of its decoded indices to samples. */
package org.spdi.codec.internal.lossless.reconstruction;
