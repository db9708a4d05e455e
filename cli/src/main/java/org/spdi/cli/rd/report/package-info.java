/** The HTML report and its figures. */
package org.spdi.cli.rd.report;
