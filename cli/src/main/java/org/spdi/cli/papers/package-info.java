/** {@code spdi papers}: the experiments of the two papers, with their tables and figures. */
package org.spdi.cli.papers;
