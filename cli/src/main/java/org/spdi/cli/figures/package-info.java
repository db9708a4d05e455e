/** Rendering of the charts and figures that several commands share. */
package org.spdi.cli.figures;
