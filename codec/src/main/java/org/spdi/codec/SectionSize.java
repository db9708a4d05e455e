package org.spdi.codec;

/**
 * The bytes that one part of an image takes.
 *
 * @param name "header", or a section's name, such as "transform", "alpha" or "icc"
 */
public record SectionSize(String name, long bytes) {}
