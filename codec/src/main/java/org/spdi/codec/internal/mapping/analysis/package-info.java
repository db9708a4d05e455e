/**
 * The selection of a sample mapping from transfer functions and histograms. The decoder does not
 * depend on this package.
 */
package org.spdi.codec.internal.mapping.analysis;
