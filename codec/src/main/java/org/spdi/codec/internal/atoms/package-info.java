/**
 * The atoms layer: a low-pass base plus matching-pursuit atoms, in an embedded bit-plane stream.
 */
package org.spdi.codec.internal.atoms;
