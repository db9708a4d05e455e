package org.spdi.codec.internal.encode.segmentation;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.internal.transform.search.TransformStream;

/** The color planes as one or both layers. An overlay without a transform layer has no mask. */
public record MixedStream(@Nullable TransformStream transform, @Nullable LosslessStream overlay) {}
