/** The mapping between an image's samples and the samples that a lossy layer codes. */
package org.spdi.codec.internal.mapping;
