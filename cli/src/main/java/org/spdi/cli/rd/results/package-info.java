/** Results, their CSV files, and BD-rates. */
package org.spdi.cli.rd.results;
