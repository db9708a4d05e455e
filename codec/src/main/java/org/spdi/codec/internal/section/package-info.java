/** The syntax of the metadata and sample mapping sections. */
package org.spdi.codec.internal.section;
