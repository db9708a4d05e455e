/** Atomic file output that preserves modification times and permissions. */
package org.spdi.convert.internal.file;
