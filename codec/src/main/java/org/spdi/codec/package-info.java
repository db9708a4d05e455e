/**
 * Writes and reads SPDI images over planar samples, without AWT. Start at {@link
 * org.spdi.codec.SpdiEncoder} and {@link org.spdi.codec.SpdiDecoder}.
 */
package org.spdi.codec;
