/** The bitstream syntax and context modeling of atoms, shared by encoder and decoder. */
package org.spdi.codec.internal.atoms.syntax;
