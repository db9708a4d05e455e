/**
 * Content classification, and the rate-distortion segmentation of a mixed picture into a
 * near-lossless overlay and a transform layer (docs/format/mixed.md). Also fills the color of
 * masked and fully transparent pixels.
 */
package org.spdi.codec.internal.encode.segmentation;
