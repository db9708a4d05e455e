package org.spdi.codec.internal.jpeg.frame;

/**
 * One component of a frame.
 *
 * @param horizontalFactor block columns in an MCU, 1 to 4; 1 in a frame of one component
 * @param verticalFactor block rows in an MCU, likewise
 * @param quantizationSteps 64 steps in zigzag order, each 0 to 65,535
 */
@SuppressWarnings("ArrayRecordComponent")
public record JpegComponent(int horizontalFactor, int verticalFactor, int[] quantizationSteps) {}
