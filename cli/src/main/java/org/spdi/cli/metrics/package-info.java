/** The metrics' names on the command line, and an adapter to the metrics library. */
package org.spdi.cli.metrics;
