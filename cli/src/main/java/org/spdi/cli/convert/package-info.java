/** {@code spdi convert}: options, batches, and what each format may lose. */
package org.spdi.cli.convert;
