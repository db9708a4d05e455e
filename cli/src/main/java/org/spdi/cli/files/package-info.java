/** Input enumeration in directories and archives, atomic output, and subprocesses. */
package org.spdi.cli.files;
