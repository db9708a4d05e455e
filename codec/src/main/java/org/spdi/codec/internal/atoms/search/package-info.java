/** The encoder of atoms: tree-based matching pursuit, quantization and rate control. */
package org.spdi.codec.internal.atoms.search;
