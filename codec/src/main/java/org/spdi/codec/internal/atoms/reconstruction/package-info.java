/** Renders atoms at any size, by rasterizing each pyramid level and upsampling it. */
package org.spdi.codec.internal.atoms.reconstruction;
