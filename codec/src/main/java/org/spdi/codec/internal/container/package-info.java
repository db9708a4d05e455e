/** Headers, sections and chunks, as docs/format.md defines them. */
package org.spdi.codec.internal.container;
