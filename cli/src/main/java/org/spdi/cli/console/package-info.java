/** Console output and argument validation: messages, tables and the progress bar. */
package org.spdi.cli.console;
