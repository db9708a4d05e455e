/** Each image format's pixels and metadata, to and from pages. */
package org.spdi.convert.internal.format;
