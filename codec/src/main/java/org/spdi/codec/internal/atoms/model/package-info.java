/** The atom dictionary, its initial probabilities, and the low-pass base. */
package org.spdi.codec.internal.atoms.model;
